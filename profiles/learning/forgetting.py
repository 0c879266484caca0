"""Forget much at once: a subject, all that one agent taught, or everything."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cache
from uuid import UUID

from django.utils.translation import gettext as _

from profiles.access.grants import agent_of, cancel_jobs
from profiles.access.reach import Access
from profiles.access.retractions import Retracted, record
from profiles.behaviour.applying import discard
from profiles.behaviour.events import forget_events
from profiles.behaviour.habits import habits_of
from profiles.conf import reader
from profiles.errors import Invalid
from profiles.index.opened import OpenMemory
from profiles.jobs.scrubbing import scrub_after_commit
from profiles.language.clauses import split
from profiles.language.text import words
from profiles.memory.conversations import Line, recent
from profiles.memory.deleting import GAP, delete_all
from profiles.memory.ledger import Ledger, writing
from profiles.memory.reading import memories_of, with_earlier_versions
from profiles.memory.retracting import recording_traces
from profiles.memory.subjects import Subject
from profiles.memory.transcripts import transcripts_of
from profiles.models import Action, Conversation, Event, Job, Pattern, Question, Scope, Status, Transcript, Vote


@dataclass(frozen=True)
class Traces:
    """What is held about a subject."""

    memories: list[OpenMemory]
    """History too, unless it is an earlier version of one of these, and so goes with it."""
    lines: list[UUID]
    turns: list[UUID]


def traces_of(access: Access, phrase: str) -> Traces:
    access.require_person()
    subject, held = _subject(phrase), memories_of(access)
    found = [memory for memory in held if _is_about(subject, memory)]
    ids = {memory.id for memory in found}
    earlier = with_earlier_versions([memory for memory in held if memory.successor_id in ids], held)
    ids -= {memory.id for memory in earlier}
    covers = _covering(subject)
    return Traces(
        memories=[memory for memory in found if memory.id in ids],
        lines=[line.id for line in recent(access.profile, None) if _touches(subject, line, covers)],
        turns=[turn.id for turn in transcripts_of(access) if covers(turn.text)],
    )


def forget_about(access: Access, phrase: str, *, keep: Collection[UUID] = ()) -> int:
    """Returns how many memories went. One that only quotes the subject stays, without that quote's words."""
    traces, subject = traces_of(access, phrase), _subject(phrase)
    with writing(access, Scope.DELETE) as ledger, recording_traces(ledger):
        doomed = [memory for each in traces.memories if each.id not in keep and (memory := ledger.get(each.id))]
        Conversation.objects.filter(id__in=traces.lines).delete()
        Transcript.objects.filter(id__in=traces.turns).delete()
        delete_all(ledger, doomed, sparing=keep)
        forget_events(ledger, subject.is_named_in)
        for memory in ledger.all():
            named = [quote for quote in memory.evidence if subject.is_named_in(quote.quote)]
            if named and not _is_about(subject, memory):
                evidence = (replace(quote, quote=GAP) if quote in named else quote for quote in memory.evidence)
                ledger.save(replace(memory, evidence=tuple(evidence)))
    return len(doomed)


def taught_by(access: Access, agent_id: UUID) -> list[OpenMemory]:
    """The memories, history too, that rest on this agent's word alone."""
    agent = agent_of(access, agent_id)
    return [memory for memory in memories_of(access) if _teachers(memory) == {agent.id}]


def forget_taught(access: Access, agent_id: UUID) -> None:
    """What others taught too stays, without this agent's evidence."""
    agent = agent_of(access, agent_id)
    with writing(access, Scope.DELETE) as ledger, recording_traces(ledger):
        cancel_jobs(ledger.profile, agent)
        for model in (Conversation, Transcript, Event):
            model.objects.filter(profile=ledger.profile, agent=agent).delete()
        doomed = {memory.id: memory for memory in ledger.all() if _teachers(memory) == {agent.id}}
        for memory in ledger.all():
            if memory.id not in doomed:
                _spare(ledger, memory, agent.id, doomed)
        delete_all(ledger, list(doomed.values()), sparing={memory.id for memory in ledger.all()} - doomed.keys())
        for habit in habits_of(ledger.profile):
            if habit.heard_by == [str(agent.id)]:
                discard(ledger, habit)


def clear(access: Access) -> None:
    """Settings, tokens and the access log stay. Known turns stay known, but what is said anew is learnt anew."""
    access.require_person()
    with writing(access, Scope.DELETE) as ledger:
        clear_out(ledger)


def clear_out(ledger: Ledger) -> None:
    ledger.remove(ledger.all())
    for model in (Conversation, Transcript, Event, Pattern, Vote, Question, Job):
        model.objects.filter(profile=ledger.profile).delete()
    details = ledger.profile.details
    ledger.profile.seal(replace(details, clearings=details.clearings + 1))
    ledger.profile.save(update_fields=["sealed"])
    record(Retracted.CLEARED, ledger.profile)
    scrub_after_commit(ledger.profile)


def _subject(phrase: str) -> Subject:
    if not words(phrase):
        raise Invalid("phrase", _("Name it in a word or two."))
    return Subject.named(phrase)


def _is_about(subject: Subject, memory: OpenMemory) -> bool:
    content = memory.content
    besides = [*content.scenes, str(content.metadata or ""), content.rule.topic if content.rule else ""]
    return subject.covers(memory.text, memory.vectors, content.topics) or any(map(subject.is_named_in, besides))


def _covering(subject: Subject) -> Callable[[str], bool]:
    """For text that has no vectors yet. It is read a clause at a time, since a long turn's vector says little."""

    @cache
    def covers(text: str) -> bool:
        notes = (reader().note(clause.text) for clause in split(text).clauses)
        return subject.is_named_in(text) or any(subject.covers(note.text, note.vectors, note.topics) for note in notes)

    return covers


def _touches(subject: Subject, line: Line, covers: Callable[[str], bool]) -> bool:
    asks = line.talk.asks
    texts = [line.talk.wording, *(text for ask in asks for text in (*ask.asked, *ask.problem, ask.quote))]
    is_named = any(ask.topic in subject.topics for ask in asks) or subject.is_named_in(line.talk.scene or "")
    return is_named or any(map(covers, filter(None, texts)))


def _teachers(memory: OpenMemory) -> set[UUID | None]:
    return {quote.agent_id for quote in memory.evidence}


def _spare(ledger: Ledger, memory: OpenMemory, agent_id: UUID, doomed: dict[UUID, OpenMemory]) -> None:
    """What the agent overwrote comes back paused, since only the person knows whether it is still true."""
    if agent_id in _teachers(memory):
        evidence = tuple(quote for quote in memory.evidence if quote.agent_id != agent_id)
        lost = {quote.occasion for quote in memory.evidence} - {quote.occasion for quote in evidence}
        memory = replace(memory, evidence=evidence, corroborations=max(memory.corroborations - len(lost), 0))
        memory = ledger.save(memory.saying(heard_by=memory.content.heard_by - {str(agent_id)}))
    if (successor := memory.successor_id) in doomed:
        while successor in doomed:
            successor = doomed[successor].successor_id
        if successor:
            ledger.save(replace(memory, successor_id=successor))
        else:
            ledger.save(replace(memory, successor_id=None, status=Status.PAUSED), Action.PAUSED)
