"""Bring back an export: whole for the person, and for an agent with no more than an agent may give."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from uuid import UUID, uuid5

from django.db.models import Q
from django.utils import timezone

from profiles.access.reach import Access
from profiles.conf import tuning
from profiles.index.opened import CURRENT, OpenMemory, Quote
from profiles.language.claims import attribute_of
from profiles.language.labels import TOPICS
from profiles.language.reading import Subject
from profiles.language.secrets import SecretFilter, without_secrets
from profiles.memory.privacy.forget_requests import heed_waiting_requests
from profiles.memory.writing.admission import admitted
from profiles.memory.writing.asking import ask_if_due
from profiles.memory.writing.judging import verdicts
from profiles.memory.writing.settling import settle
from profiles.memory.writing.writer import Writer, writing
from profiles.models import Action, Agent, Change, Rank, Reason, Source, Status
from profiles.transfer.document import Memory
from profiles.transfer.foreign_memories import drafts_of
from profiles.transfer.items import ForeignMemory, Lineage
from profiles.transfer.marks import is_known, mark

AGENTS_SOURCES = (Source.AGENT, Source.TOOL)


def restore(access: Access, lineage: Lineage) -> Counter[str]:
    drafts = {saved.id: _drafts(access, saved) for saved in (lineage.latest, *lineage.earlier)}
    if (whole := lineage.latest.cut_from) and access.by_person:
        here = id_here(access.profile.id, whole, dict(lineage.siblings).get(whole, 1))
        drafts[lineage.latest.id] = [each.saying(cut_from=here.hex) for each in drafts[lineage.latest.id]]
    despite = lineage.held_despite if access.by_person else ()
    with writing(access) as writer:
        if is_known(writer.access, lineage):
            return Counter(known=1)
        if not (latest := _admitted(writer, lineage.latest, drafts[lineage.latest.id], despite)):
            return Counter(refused=1)
        kept = {lineage.latest.id: _place(writer, latest, lineage)}
        for saved in lineage.earlier:
            if not is_known(writer.access, saved) and (earlier := _admitted(writer, saved, drafts[saved.id], despite)):
                successor = kept.get(saved.consolidated_to or saved.id, kept[lineage.latest.id])
                status = Status.MERGED if saved.status == Status.MERGED else Status.REPLACED
                writer.save(replace(earlier, status=status, successor_id=successor), Action.REPLACED, Reason.IMPORT)
                _note_restored(writer, saved)
                kept[saved.id] = earlier.id
        heed_waiting_requests(writer)
    return Counter(imported=1)


def _drafts(access: Access, saved: Memory) -> list[OpenMemory]:
    note = ForeignMemory(
        saved.text,
        saved.said_at,
        section=saved.section,
        setting=saved.setting,
        rule=saved.rule,
        scenes=frozenset(saved.scenes),
        metadata=saved.metadata,
    )
    drafts = [_as_any_may_give(access, saved, fresh) for fresh in drafts_of(access, note)]
    return [_as_it_was(saved, memory) for memory in drafts] if access.by_person else drafts


def _as_any_may_give(access: Access, saved: Memory, fresh: OpenMemory) -> OpenMemory:
    rates, now = tuning(), timezone.now()
    source = saved.source if saved.source in AGENTS_SOURCES else Source.IMPORT
    most = rates.imported_confidence if source == Source.IMPORT else rates.most_agent_confidence
    [imported] = fresh.evidence
    agent = imported.agent_id, imported.agent_name
    attribute = saved.setting.name if saved.setting else attribute_of(fresh.content.reading)
    return replace(
        fresh.saying(
            kind=saved.kind,
            setting=saved.setting,
            rule=saved.rule and replace(saved.rule, is_taboo=False),  # a taboo binds as a pin does
            attribute=None if saved.rule else attribute,
            correction=saved.correction,
            restates=saved.restates and saved.status == Status.MERGED,
            sensitive=saved.sensitive or fresh.content.sensitive,
        ),
        id=id_here(access.profile.id, saved.id, saved.revision),
        status=saved.status,
        source=source,
        rank=min(saved.rank, Rank.STATED),
        base_confidence=min(saved.base_confidence, most),
        base_strength=saved.base_strength,
        corroborations=saved.corroborations,
        evidence=tuple(
            Quote(without_secrets(each.quote), min(each.said_at, now), source, imported.occasion, *agent)
            for each in saved.evidence
        ),
        revision=saved.revision,
        summary=saved.summary and id_here(access.profile.id, saved.summary, 0),
        renewed_at=min(saved.renewed_at, now),
        expires_at=saved.expires_at,
        created_at=min(saved.created_at, now),
    )


def _as_it_was(saved: Memory, memory: OpenMemory) -> OpenMemory:
    return replace(
        memory.saying(
            topics=frozenset(saved.topics) & frozenset(TOPICS),
            rule=saved.rule,
            pinned=saved.pinned,
            chosen_subject=saved.chosen_subject and Subject(**SecretFilter().data(saved.chosen_subject.model_dump())),
            awaits_answer=saved.awaits_answer,
            was_hidden=saved.was_hidden and saved.status not in CURRENT,
            sensitive=saved.sensitive,
            sharing=saved.sharing,
            heard_by=frozenset(map(str, saved.heard_by)),
        ),
        source=saved.source,
        rank=saved.rank,
        base_confidence=saved.base_confidence,
        evidence=tuple(
            replace(quote, source=each.source, agent_name=each.agent)
            for quote, each in zip(memory.evidence, saved.evidence, strict=True)
        ),
    )


def _admitted(writer: Writer, saved: Memory, drafts: list[OpenMemory], despite: tuple[str, ...]) -> OpenMemory | None:
    """Whoever first said it, it comes in now as an import."""
    for memory in drafts:
        as_import = memory if memory.source == Source.PERSON else replace(memory, source=Source.IMPORT)
        for allowed in admitted(writer, [as_import], despite=despite):
            if saved.status == Status.ACTIVE:
                memory = replace(allowed, source=memory.source)
            else:  # nobody is asked about what would not be used, but agents may list history and revive what faded
                memory = memory.saying(awaits_answer=allowed.content.awaits_answer)
            return _attributed(writer, memory) if writer.access.by_person else memory
    return None


def _place(writer: Writer, memory: OpenMemory, lineage: Lineage) -> UUID:
    """The id of the memory that it became."""
    if memory.status in CURRENT and not _is_settled(writer, memory, lineage):
        memory = settle(writer, memory, keep_wording=True, reason=Reason.IMPORT)[0].memory
    else:
        writer.save(memory, Action.ADDED, Reason.IMPORT)
        if memory.status == Status.OBSERVED:
            ask_if_due(writer, memory)
    _note_restored(writer, lineage.latest)
    return memory.id


def _is_settled(writer: Writer, memory: OpenMemory, lineage: Lineage) -> bool:
    """The person has settled their own export within itself, perhaps by keeping both of two that disagree."""
    if not writer.access.by_person:
        return False
    siblings = _ids_here(writer.profile.id, lineage.siblings)
    return not verdicts(memory, [held for held in writer.candidates(memory) if held.id not in siblings])


def _note_restored(writer: Writer, saved: Memory) -> None:
    """Marks it as imported, and gives the person's own memory its history back."""
    mark(writer.profile, saved)
    memory_id = id_here(writer.profile.id, saved.id, saved.revision)
    if not (writer.access.by_person and writer.get(memory_id)):
        return
    agents = {name: agent_named(writer, name) for name in {step.agent for step in saved.history}}
    Change.objects.filter(memory_id=memory_id).delete()
    Change.objects.bulk_create(
        Change(
            memory_id=memory_id,
            action=step.change,
            agent=agents[step.agent],
            **step.model_dump(include={"reason", "actor", "confidence", "at"}),
        )
        for step in saved.history
    )


def _attributed(writer: Writer, memory: OpenMemory) -> OpenMemory:
    evidence = [
        replace(quote, agent_id=agent.id, agent_name=agent.name)
        if (agent := agent_named(writer, quote.agent_name))
        else quote
        for quote in memory.evidence
    ]
    return replace(memory, evidence=tuple(evidence))


def agent_named(writer: Writer, name: str | None) -> Agent | None:
    """An agent that this server lacks gets a stand-in with its name: the person's own, inactive, with no token."""
    if not name:
        return None
    name = without_secrets(name)[:100]
    known = Agent.objects.filter(Q(owner=None) | Q(owner=writer.profile), name=name).order_by("-created_at").first()
    return known or Agent.objects.create(name=name, owner=writer.profile, is_active=False)


def id_here(profile_id: UUID, saved_id: UUID, revision: int) -> UUID:
    """Not the id that it had, which may still be in use in another profile on this server."""
    return uuid5(profile_id, f"{saved_id}/{revision}")


@lru_cache(maxsize=2)
def _ids_here(profile_id: UUID, saved: frozenset[tuple[UUID, int]]) -> frozenset[UUID]:
    return frozenset(id_here(profile_id, *each) for each in saved)
