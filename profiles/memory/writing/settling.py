"""Fit a new memory among those held: it reinforces one, replaces some, or stands beside them."""

from dataclasses import replace
from uuid import uuid4

from django.utils import timezone

from profiles.conf import reader, tuning
from profiles.index.opened import OpenMemory
from profiles.memory.privacy.consent import is_closed_to_note, outranks, with_restrictions_of
from profiles.memory.writing.asking import ask_if_due, doubt, was_answered
from profiles.memory.writing.drafting import copies, describe
from profiles.memory.writing.judging import Rivals, Ruling, Verdict, rest_of, verdicts
from profiles.memory.writing.policies import USUAL_TERMS, Terms
from profiles.memory.writing.writer import Touched, Writer
from profiles.models import Action, Rank, Reason, Source, Status
from profiles.tuning import Policy

CLASHES = (Verdict.REPLACES, Verdict.UNSURE)
HALVES = {"job", "employer"}
INHERITED = ("scenes", "pinned", "awaits_answer", "sensitive", "sharing", "heard_by", "metadata", "chosen_subject")


def settle(
    writer: Writer,
    new: OpenMemory,
    *,
    keep_wording: bool = False,
    reason: Reason | None = None,
    terms: Terms = USUAL_TERMS,
) -> list[Touched]:
    """What was touched, this memory first.

    With `keep_wording`, it reinforces only a memory of the very same words. Consolidation merges the rest, undoably.
    """
    rivals = verdicts(new, writer.candidates(new))
    if new.content.setting and new.rank > Rank.INFERRED:
        lapsed = writer.lapsed(new.content.setting)
        rivals += [(old, Ruling(Verdict.SAME)) for old in lapsed if old.rank > Rank.INFERRED]
    is_only_news = bool(new.said_in and new.said_in.is_only_news)
    if is_only_news and not _clashes(writer, new, rivals):
        return []
    new = _restricted(new, rivals, even_in_doubt=is_only_news)
    twins = {
        old: ruling
        for old, ruling in rivals
        if ruling.verdict == Verdict.SAME
        and _covers(old, new)
        and not is_closed_to_note(writer.access, old, new)
        and (not keep_wording or (old.text, old.content.rule) == (new.text, new.content.rule))
    }
    reason = reason or (Reason.SAID if new.source == Source.SPEECH else Reason.WRITTEN)
    if not twins:
        return _place(writer, new, rivals, Action.ADDED, reason, terms)
    twin = max(twins, key=lambda old: (old.rank, old.is_active, twins[old].chance or 1))
    certain = [(old, ruling) for old, ruling in rivals if ruling.verdict == Verdict.REPLACES]
    touched = _place(writer, reinforced(twin, new, terms), certain, Action.REINFORCED, reason, terms)
    _keep_other_words(writer, touched[0].memory, twin, new, twins[twin].chance)
    return touched


def place(writer: Writer, memory: OpenMemory, action: Action, reason: Reason = Reason.WRITTEN) -> list[Touched]:
    """Saves a changed memory, and settles what it now contradicts."""
    rivals = verdicts(memory, writer.candidates(memory))
    return _place(
        writer,
        memory if writer.access.by_person else _restricted(memory, rivals),
        rivals,
        action,
        reason,
        Terms(Policy.KEEP_LATEST),
    )


def reinforced(old: OpenMemory, new: OpenMemory, terms: Terms = USUAL_TERMS) -> OpenMemory:
    # "…because of my migraines" may not be quoted where all can read it, or before the person has agreed.
    if new.content.sensitive and not old.content.sensitive and (new.rank < old.rank or new.content.awaits_answer):
        return old
    rates = tuning()
    is_independent = not {quote.occasion for quote in new.evidence} <= {quote.occasion for quote in old.evidence}
    # The better source gives the words: what the person says takes the place of an agent's note of it.
    better = new if (new.rank, new.base_confidence) > (old.rank, old.base_confidence) else old
    evidence = old.evidence + new.evidence if is_independent or better is new else old.evidence
    strength, is_repeated = terms.strength(old, new), is_independent or new.source != Source.SPEECH
    memory = replace(
        old,
        content=replace(
            better.content,
            scenes=old.content.scenes,
            chosen_subject=old.content.chosen_subject,
            pinned=old.content.pinned or new.content.pinned,
            sensitive=new.content.sensitive or old.content.sensitive,
            sharing=new.content.sharing if new.source == Source.PERSON else old.content.sharing,
            awaits_answer=old.content.awaits_answer and new.source != Source.PERSON,
            heard_by=old.content.heard_by | new.content.heard_by,
            metadata=old.content.metadata | new.content.metadata if new.rank >= old.rank else old.content.metadata,
        ),
        vectors=better.vectors,
        source=better.source,
        rank=better.rank,
        base_confidence=better.base_confidence,
        revision=old.revision + (better.text != old.text),
        evidence=evidence[:1] + evidence[1:][1 - rates.most_evidence :],
        corroborations=old.corroborations + is_independent,
        base_strength=min(old.base_strength + rates.strength_step * is_repeated, 1) if strength is None else strength,
        said_at=max(old.said_at, new.said_at),
        renewed_at=max(old.renewed_at, new.renewed_at),
        expires_at=new.expires_at and old.expires_at and max(new.expires_at, old.expires_at),
    )
    floor = rates.applied_confidence if memory.rank == Rank.INFERRED else rates.observed_confidence + 1e-9
    has_enough = memory.confidence >= floor and not (memory.content.awaits_answer or new.content.awaits_answer)
    if new.source == Source.PERSON or (old.status == Status.OBSERVED and has_enough):
        return replace(memory, status=Status.PAUSED if new.status == Status.PAUSED else Status.ACTIVE)
    return memory


def supersede(
    writer: Writer, old: OpenMemory, new: OpenMemory, reason: Reason = Reason.NEWER, chance: float | None = None
) -> OpenMemory:
    return writer.save(replace(old, status=Status.REPLACED, successor_id=new.id), Action.REPLACED, reason, chance)


def keep_rest(writer: Writer, old: OpenMemory, new: OpenMemory) -> list[Touched]:
    """A move ends the town in "I live in Leeds with my son", and leaves "I live with my son"."""
    if not (rest := rest_of(old, new)):
        return []
    statement = replace(reader().statement(rest), setting=None, rule=None)
    content = describe(statement, cut_from=old.id.hex, **{name: getattr(old.content, name) for name in INHERITED})
    left = replace(
        old,
        id=uuid4(),
        content=content,
        vectors=statement.vectors,
        evidence=copies(old.evidence),
        summary=None,
        revision=1,
        created_at=timezone.now(),
    )
    return [Touched(writer.save(left, Action.ADDED, Reason.NEWER), Action.ADDED)]


def _keep_other_words(
    writer: Writer, result: OpenMemory, old: OpenMemory, new: OpenMemory, chance: float | None
) -> None:
    """The judge may be wrong that two wordings are one claim, so the one that is not shown is kept for an Undo."""
    other = new if result.text == old.text else old
    if chance is None or other.claim.terms == result.claim.terms:
        return
    if not any(each.successor_id == result.id and each.text == other.text for each in writer.all()):
        kept = replace(
            other.saying(restates=True, was_hidden=other.status != Status.ACTIVE),
            id=uuid4(),
            status=Status.MERGED,
            successor_id=result.id,
            summary=None,
            evidence=copies(other.evidence),
        )
        writer.save(kept, Action.MERGED, Reason.REDUNDANCY, chance)


def _restricted(memory: OpenMemory, rivals: Rivals, *, even_in_doubt: bool = False) -> OpenMemory:
    for old, ruling in rivals:
        if even_in_doubt or ruling.verdict != Verdict.UNSURE:
            memory = with_restrictions_of(old, memory)
    return memory


def _covers(old: OpenMemory, new: OpenMemory) -> bool:
    """A universal fact covers its repetition in a scene. A key does not: each scene has a value of its own."""
    return new.content.scenes == old.content.scenes or not (old.content.scenes or new.content.setting)


def _clashes(writer: Writer, memory: OpenMemory, rivals: Rivals) -> dict[OpenMemory, Ruling]:
    """The likeliest first. A role and its workplace go together."""
    clashes = {
        old: ruling
        for old, ruling in sorted(rivals, key=lambda rival: -(rival[1].chance or 1))
        if ruling.verdict in CLASHES
        and old.content.scenes == memory.content.scenes
        and not (ruling.chance and was_answered(writer.profile, memory, old))
    }
    halves = [old for old in clashes if old.claim.attribute in HALVES and old.rank < Rank.SET and not old.is_binding]
    if any(clashes[old].verdict == Verdict.REPLACES for old in halves):
        clashes |= {old: replace(clashes[old], verdict=Verdict.REPLACES) for old in halves}
    return clashes


def _place(
    writer: Writer, memory: OpenMemory, rivals: Rivals, action: Action, reason: Reason, terms: Terms
) -> list[Touched]:
    clashes = _clashes(writer, memory, rivals)
    contradicted = [old for old, ruling in clashes.items() if ruling.verdict == Verdict.REPLACES]
    newer = [old for old in contradicted if old.said_at > memory.said_at]
    if later := [old for old in contradicted if terms.keeps(old, memory) or (old in newer and outranks(old, memory))]:
        successor = max(later, key=lambda old: old.said_at)
        rest = keep_rest(writer, memory, successor) if successor in newer else []
        ended = replace(memory, status=Status.REPLACED, successor_id=successor.id)
        return [Touched(writer.save(ended, action, reason), action), *rest]
    # Only the person's own words may stand in doubt beside what outranks them.
    if higher := [
        old
        for old in (contradicted if memory.is_their_word else clashes)
        if not outranks(memory, old) or is_closed_to_note(writer.access, old, memory)
    ]:
        memory = replace(memory, status=Status.OBSERVED)
    # A key has one value, which rank decides. Otherwise older words never end newer ones.
    replaced = [] if higher else [old for old in contradicted if old not in newer or old.content.setting]
    if any(old.content.pinned for old in replaced):
        memory = memory.saying(pinned=True)
    touched = [Touched(writer.save(memory, action, reason), action)]
    for old in replaced:
        touched += [Touched(supersede(writer, old, memory, chance=clashes[old].chance), Action.REPLACED)]
        touched += keep_rest(writer, old, memory)
    for old in higher:
        doubt(writer, memory, old)
    for old in [] if higher else [old for old in clashes if old not in replaced]:
        doubt(writer, *((old, memory) if old.said_at > memory.said_at else (memory, old)), clashes[old].chance)
    if memory.status == Status.OBSERVED and not higher:
        ask_if_due(writer, memory)
    return touched
