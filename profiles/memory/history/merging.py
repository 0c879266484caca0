"""Make one memory of several that are held, and take such a merge apart again."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any
from uuid import UUID, uuid4

from django.conf import settings
from django.db.models import F, Q

from profiles.access.retractions import Retracted, record
from profiles.index.opened import OpenMemory
from profiles.memory.privacy.consent import outranks, with_restrictions_of
from profiles.memory.privacy.retracting import ids_of
from profiles.memory.writing.drafting import copies
from profiles.memory.writing.settling import keep_rest, reinforced
from profiles.memory.writing.writer import Writer
from profiles.models import Action, Memory, Profile, Question, Rank, Reason, Status

ADJUSTABLE = ("scenes", "sensitive", "sharing", "pinned", "metadata")


def audience(profile: Profile, memory: OpenMemory) -> Hashable:
    """Only memories for which this is equal are merged, so that no agent gains or loses sight of anything."""
    content = memory.content
    barred = [
        (content.section in grant.barred_sections, content.sensitive and grant.reach(content.kinds))
        for grant in profile.details.grants.values()
    ]
    heard_by = content.heard_by if content.sensitive else None
    return memory.status_now, content.scenes, content.sensitive, content.sharing, heard_by, *barred


def merge(writer: Writer, originals: Sequence[OpenMemory], reason: Reason, chance: float | None = None) -> OpenMemory:
    if len({audience(writer.profile, memory) for memory in originals}) > 1:
        raise ValueError("these memories are not shown to the same agents")
    if sum(memory.rank == Rank.SET for memory in originals) > 1:
        raise ValueError("the person chose the words of more than one of these")
    merged = writer.save(_combined(originals), Action.MERGED, reason)
    _hand_over_questions(writer, originals, merged)
    _retire(writer, originals, merged, Action.MERGED, reason, chance)
    return merged


def overrule(
    writer: Writer, winner: OpenMemory, losers: Sequence[OpenMemory], reason: Reason, chance: float | None = None
) -> OpenMemory:
    """The winner takes the others' place, with their pin and their restrictions."""
    heir = winner
    for loser in losers:
        if loser.content.scenes != winner.content.scenes or not outranks(winner, loser):
            raise ValueError("this memory may not take the other's place")
        heir = with_restrictions_of(loser, heir).saying(pinned=heir.content.pinned or loser.content.pinned)
    if (heir.content, heir.status) != (winner.content, winner.status):
        heir = writer.save(heir)
    for loser in losers if chance else ():
        keep_rest(writer, loser, winner)
    _retire(writer, losers, heir, Action.REPLACED, reason, chance)
    return heir


def unmerge(writer: Writer, merged: OpenMemory, originals: Sequence[OpenMemory]) -> list[OpenMemory]:
    """The originals come back, the leading one first, with whatever was done to the merged memory since."""
    made = _combined(originals)
    state = _changed(made, merged, ("expires_at", "renewed_at"))
    state.update(status=merged.status, successor_id=None)
    content = _changed(made.content, merged.content, ADJUSTABLE)
    lead, *others = (replace(memory.saying(**content), **state) for memory in _by_standing(originals))
    known = {(quote.occasion, quote.said_at) for quote in made.evidence}
    gained = [quote for quote in merged.evidence if (quote.occasion, quote.said_at) not in known]
    if gained or merged.rank > lead.rank:
        lead = replace(reinforced(lead, replace(merged, evidence=copies(gained))), status=merged.status)
    restored = [writer.save(memory, Action.UNDONE) for memory in (lead, *others)]
    _hand_over_questions(writer, [merged], lead)
    dissolve(writer, [merged], lead)
    return restored


def _by_standing(memories: Sequence[OpenMemory]) -> list[OpenMemory]:
    """The best source first, and among equals the fullest wording."""
    return sorted(
        memories,
        key=lambda each: (each.rank, each.base_confidence, len(each.claim.terms), each.said_at, each.id),
        reverse=True,
    )


def _combined(originals: Sequence[OpenMemory]) -> OpenMemory:
    ranked = _by_standing(originals)
    lead = ranked[0]
    evidence = sorted((quote for memory in ranked for quote in memory.evidence), key=lambda quote: quote.said_at)
    ends = [memory.expires_at for memory in ranked]
    return replace(
        lead.saying(
            pinned=any(memory.content.pinned for memory in ranked),
            heard_by=frozenset(agent for memory in ranked for agent in memory.content.heard_by),
            metadata={name: value for memory in reversed(ranked) for name, value in memory.content.metadata.items()},
        ),
        id=uuid4(),
        revision=1,
        summary=None,
        evidence=copies(evidence),
        corroborations=max(len({quote.occasion for quote in evidence}) - 1, *(each.corroborations for each in ranked)),
        base_strength=lead.base_strength if lead.rank == Rank.SET else max(each.base_strength for each in ranked),
        expires_at=lead.expires_at if lead.rank == Rank.SET else max(filter(None, ends)) if all(ends) else None,
        said_at=max(memory.said_at for memory in ranked),
        renewed_at=max(memory.renewed_at for memory in ranked),
        created_at=min(memory.created_at for memory in ranked),
    )


def _changed(before: object, after: object, names: Sequence[str]) -> dict[str, Any]:
    return {name: getattr(after, name) for name in names if getattr(after, name) != getattr(before, name)}


def _retire(
    writer: Writer,
    memories: Sequence[OpenMemory],
    heir: OpenMemory,
    action: Action,
    reason: Reason,
    chance: float | None,
) -> None:
    if not settings.PREFSITE_KEEP_ORIGINALS:
        dissolve(writer, memories, heir)
        return
    for memory in memories:
        writer.save(replace(memory, status=Status(action.value), successor_id=heir.id), action, reason, chance)


def dissolve(writer: Writer, memories: Sequence[OpenMemory], heir: OpenMemory) -> None:
    """Their earlier versions pass to the heir, so that deleting it still reaches them."""
    earlier = Memory.objects.filter(successor_id__in=[memory.id for memory in memories]).values_list("id", flat=True)
    for version in filter(None, map(writer.get, earlier)):
        writer.save(replace(version, successor_id=heir.id))
    writer.remove(memories)
    record(Retracted.ABSORBED, writer.profile, memories=ids_of(memories), heir=str(heir.id))


def _hand_over_questions(writer: Writer, memories: Sequence[OpenMemory], heir: OpenMemory) -> None:
    """So that what was asked about one wording is not asked again about another."""
    ids = [memory.id for memory in memories]
    questions = Question.objects.filter(Q(memory_id__in=ids) | Q(rival_id__in=ids), profile=writer.profile)
    seen: set[tuple[str, frozenset[UUID | None]]] = set()
    for question in questions.order_by(F("answered_at").desc(nulls_last=True)):
        pair = [heir.id if each in ids else each for each in (question.memory_id, question.rival_id)]
        question.memory_id, question.rival_id = pair
        if (asked := (question.kind, frozenset(pair))) in seen or question.memory_id == question.rival_id:
            question.delete()
        else:
            seen.add(asked)
            question.save(update_fields=["memory", "rival"])
