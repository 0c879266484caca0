"""Forget much at once: a subject, a conversation, all that one agent taught, or everything."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import filterfalse
from uuid import UUID

from django.utils.translation import gettext as _

from profiles.access.grants import agent_of, cancel_jobs
from profiles.access.reach import Access
from profiles.access.retractions import Retracted, record
from profiles.behaviour.applying import discard
from profiles.behaviour.events import forget_events
from profiles.behaviour.habits import habits_of
from profiles.conf import reader
from profiles.errors import Invalid, Missing
from profiles.index.notes import OpenNote
from profiles.index.opened import OpenMemory, Quote
from profiles.jobs.scrubbing import scrub_after_commit
from profiles.language.clauses import split
from profiles.language.text import words
from profiles.memory.privacy.consent import may_change, may_see
from profiles.memory.privacy.deleting import GAP, delete_all
from profiles.memory.privacy.gate import Gate, conversation_digests, disclose_read
from profiles.memory.privacy.mentions import Mentions
from profiles.memory.privacy.subjects import NamedSubject
from profiles.memory.privacy.tombstones import mark_cleared
from profiles.memory.privacy.traces import recording_traces
from profiles.memory.privacy.transcripts import KeptTurn, transcripts_of
from profiles.memory.reading.conversations import notes_of
from profiles.memory.reading.memories import memories_of, with_earlier_versions
from profiles.memory.writing.admission import unwanted
from profiles.memory.writing.lines import Line, recent
from profiles.memory.writing.notes import delete_notes
from profiles.memory.writing.turns import Turn, mark_paused
from profiles.memory.writing.writer import Writer, writing
from profiles.models import (
    Action,
    Agent,
    Conversation,
    Event,
    Fingerprint,
    Job,
    Note,
    Pattern,
    Question,
    Scope,
    Status,
    Transcript,
    Vote,
)
from profiles.models.sealed import intact

MOST_SHOWN = 1000


@dataclass(frozen=True)
class Traces:
    """What is held about a subject."""

    memories: list[OpenMemory]
    """History too, unless it is an earlier version of one of these, and so goes with it."""
    notes: list[OpenNote]
    lines: list[Line]
    turns: list[KeptTurn]


def traces_of(access: Access, phrase: str) -> Traces:
    """As far as the caller may see and delete it."""
    access.require(Scope.DELETE)
    subject, held = _subject(phrase), memories_of(access)
    found = [memory for memory in held if _is_about(subject, memory) and may_change(access, memory)]
    ids = {memory.id for memory in found}
    earlier = with_earlier_versions([memory for memory in held if memory.successor_id in ids], held)
    ids -= {memory.id for memory in earlier}
    covers, gate = _covering(subject), Gate(access)
    return Traces(
        memories=[memory for memory in found if memory.id in ids],
        notes=[
            note for note in notes_of(access) if subject.surely_covers(note) or subject.is_named_in(note.scene or "")
        ],
        lines=[line for line in recent(access.profile, None) if _touches(subject, line, covers) and gate.admits(line)],
        turns=[turn for turn in transcripts_of(access) if covers(turn.text)],
    )


def held_though_unwanted(access: Access) -> dict[str, list[OpenMemory | OpenNote]]:
    """For each subject that is never to be remembered, what was known of it before."""
    access.require_person()
    subjects = unwanted(access.profile)
    held: list[OpenMemory | OpenNote] = [*memories_of(access), *notes_of(access, latest=MOST_SHOWN)] if subjects else []
    found = {phrase: [*filter(subject.surely_covers, held)] for phrase, subject in subjects.items()}
    return {phrase: covered for phrase, covered in found.items() if covered}


def forget_about(access: Access, phrase: str, *, keep: Collection[UUID] = (), preview: bool = False) -> Traces:
    """Returns what went, or would go. A memory that only quotes the subject stays, without that quote's words."""
    traces, subject = traces_of(access, phrase), _subject(phrase)
    memories = [memory for memory in traces.memories if memory.id not in keep]
    mentions = Mentions(memories)
    notes = [note for note in notes_of(access) if mentions.include(note)]
    traces = replace(traces, memories=memories, notes=[*dict.fromkeys(traces.notes + notes)])
    disclose_read(access, [*traces.memories, *traces.notes])
    if preview or not access.profile.has_memory:
        return traces
    covers = _covering(subject)
    waiting = [turn for _job, turns, _name in _waiting(access) for turn in turns if covers(turn.text)]
    with writing(access, Scope.DELETE) as writer, recording_traces(writer):
        mark_paused(writer.profile, waiting)
        Conversation.objects.filter(id__in=[line.id for line in traces.lines]).delete()
        Transcript.objects.filter(id__in=[turn.id for turn in traces.turns]).delete()
        delete_notes(writer, traces.notes)
        delete_all(writer, [*filter(None, (writer.get(each.id) for each in memories))], sparing=keep)
        forget_events(writer, subject.is_named_in)
        for memory in writer.all():
            named = [quote for quote in memory.evidence if subject.is_named_in(quote.quote)]
            if named and not _is_about(subject, memory) and may_see(writer.access, writer.index, memory):
                evidence = (replace(quote, quote=GAP) if quote in named else quote for quote in memory.evidence)
                writer.save(replace(memory, evidence=tuple(evidence)))
    return traces


def forget_conversation(access: Access, conversation_id: str) -> None:
    """An agent forgets its own part, but for what the person has set or pinned. What was said elsewhere too stays."""
    access.require(Scope.DELETE)
    if not access.profile.has_memory:
        raise Missing(_("There is no such conversation."))
    lookups = {conversation_id, *conversation_digests(access, conversation_id)}

    def is_own(agent_id: UUID | None) -> bool:
        return not access.agent or agent_id == access.agent.id

    def is_from_it(quote: Quote) -> bool:
        return quote.occasion in lookups and is_own(quote.agent_id)

    with writing(access, Scope.DELETE) as writer, recording_traces(writer):
        own = {"profile": writer.profile, **({"agent": access.agent} if access.agent else {})}
        waiting = _withhold_waiting(writer, lambda _job, name: name in lookups)
        notes = [note for note in writer.notes() if note.conversation in lookups and is_own(note.agent_id)]
        quoting = [memory for memory in writer.all() if any(map(is_from_it, memory.evidence))]
        rows = Conversation.objects.filter(lookup__in=lookups, **own).delete()[0]
        rows += Transcript.objects.filter(conversation__in=lookups, **own).delete()[0]
        if not (Job.objects.filter(id__in=waiting).delete()[0] or rows or notes or quoting):
            raise Missing(_("There is no such conversation."))
        delete_notes(writer, notes)
        _forget_evidence(writer, is_from_it)
        scrub_after_commit(writer.profile)


def taught_by(access: Access, agent_id: UUID) -> list[OpenMemory]:
    """The memories, history too, that rest on this agent's word alone."""
    agent = agent_of(access, agent_id)
    return [memory for memory in memories_of(access) if _teachers(memory) == {agent.id}]


def forget_taught(access: Access, agent_id: UUID) -> None:
    """What others taught too stays, without this agent's evidence."""
    agent = agent_of(access, agent_id)
    with writing(access, Scope.DELETE) as writer, recording_traces(writer):
        _forget_jobs_of(writer, agent)
        for model in (Conversation, Transcript, Event):
            model.objects.filter(profile=writer.profile, agent=agent).delete()
        delete_notes(writer, [note for note in writer.notes() if note.agent_id == agent.id])
        _forget_evidence(writer, lambda quote: quote.agent_id == agent.id)
        for habit in habits_of(writer.profile):
            if habit.heard_by == [str(agent.id)]:
                discard(writer, habit)


def clear(access: Access) -> None:
    """Settings, tokens and the access log stay. Known turns stay known, but what is said anew is learnt anew."""
    access.require_person()
    with writing(access, Scope.DELETE) as writer:
        clear_out(writer)


def clear_for_agent(access: Access) -> None:
    """The memories that it may see and change, and its own conversations, with those that still wait in a job."""
    access.require(Scope.DELETE)
    if not (access.profile.has_memory and (agent := access.agent)):
        return
    with writing(access, Scope.DELETE) as writer, recording_traces(writer):
        _forget_jobs_of(writer, agent)
        for model in (Conversation, Transcript):
            model.objects.filter(profile=writer.profile, agent=agent).delete()
        delete_notes(writer, [note for note in writer.notes() if note.agent_id == agent.id])
        seen = (memory for memory in writer.all() if may_see(writer.access, writer.index, memory))
        delete_all(writer, [memory for memory in seen if may_change(writer.access, memory)])


def clear_out(writer: Writer, *, at_least: int = 0) -> None:
    """`at_least` is how many clearings there have then been, by the ledger."""
    mark_cleared(writer)
    writer.remove(writer.all())
    writer.remove_notes(Note.objects.filter(profile=writer.profile).values_list("id", flat=True))
    for model in (Conversation, Transcript, Event, Pattern, Vote, Question, Job):
        model.objects.filter(profile=writer.profile).delete()
    details = writer.profile.details
    clearings = max(details.clearings + 1, at_least)
    writer.profile.seal(replace(details, clearings=clearings, renamed_scenes={}))
    writer.profile.save(update_fields=["sealed"])
    # With the marks of all that was heard, since a backup knows only the turns before it.
    marks = [*Fingerprint.objects.filter(profile=writer.profile).values_list("digest", flat=True)]
    record(Retracted.CLEARED, writer.profile, clearings=clearings, tombstones=marks)
    scrub_after_commit(writer.profile)


def _waiting(access: Access) -> Iterator[tuple[Job, list[Turn], str]]:
    """What is yet to be learnt, with its conversation. For an agent, what it sent itself."""
    jobs = Job.objects.filter(profile=access.profile, kind="learn", due_at__isnull=False)
    for job, payload in intact(access.profile, jobs.filter(agent=access.agent) if access.agent else jobs):
        yield job, [*map(Turn.read, payload["turns"])], payload["occasion"]["name"]


def _withhold_waiting(writer: Writer, goes: Callable[[Job, str], bool]) -> list[UUID]:
    """Returns these jobs' ids. They have taught nothing that could be barred, so their turns are marked."""
    waiting = {job.id: turns for job, turns, name in _waiting(writer.access) if goes(job, name)}
    mark_paused(writer.profile, [turn for turns in waiting.values() for turn in turns])
    return [*waiting]


def _forget_jobs_of(writer: Writer, agent: Agent) -> None:
    _withhold_waiting(writer, lambda job, _name: job.agent_id == agent.id)
    cancel_jobs(writer.profile, agent)


def _subject(phrase: str) -> NamedSubject:
    if not words(phrase):
        raise Invalid("about", _("Name it in a word or two."))
    return NamedSubject.named(phrase)


def _is_about(subject: NamedSubject, memory: OpenMemory) -> bool:
    content = memory.content
    besides = [*content.scenes, str(content.metadata or ""), content.rule.topic if content.rule else ""]
    return subject.surely_covers(memory) or any(map(subject.is_named_in, besides))


def _covering(subject: NamedSubject) -> Callable[[str], bool]:
    """For text that has no vectors yet. It is read a clause at a time, since a long turn's vector says little."""

    @cache
    def covers(text: str) -> bool:
        notes = (reader().statement(clause.text) for clause in split(text).clauses)
        return subject.is_named_in(text) or any(map(subject.surely_covers, notes))

    return covers


def _touches(subject: NamedSubject, line: Line, covers: Callable[[str], bool]) -> bool:
    asks = line.talk.asks
    texts = [line.talk.wording, *(text for ask in asks for text in (*ask.asked, *ask.problem, ask.quote))]
    is_named = subject.is_named_in(line.talk.scene or "")
    return is_named or any(map(covers, filter(None, texts)))


def _teachers(memory: OpenMemory) -> set[UUID | None]:
    return {quote.agent_id for quote in memory.evidence}


def _forget_evidence(writer: Writer, goes: Callable[[Quote], bool]) -> None:
    """And each memory that rests on it alone."""
    doomed = {
        memory.id: memory
        for memory in writer.all()
        if memory.evidence and all(map(goes, memory.evidence)) and may_change(writer.access, memory)
    }
    for memory in writer.all():
        if memory.id not in doomed:
            _spare(writer, memory, goes, doomed)
    delete_all(writer, list(doomed.values()), sparing={memory.id for memory in writer.all()} - doomed.keys())


def _spare(writer: Writer, memory: OpenMemory, goes: Callable[[Quote], bool], doomed: dict[UUID, OpenMemory]) -> None:
    """What a deleted memory had replaced comes back paused, since only the person knows whether it is still true."""
    if (evidence := tuple(filterfalse(goes, memory.evidence))) and evidence != memory.evidence:
        lost = {quote.occasion for quote in memory.evidence} - {quote.occasion for quote in evidence}
        unheard = {*map(str, _teachers(memory) - {quote.agent_id for quote in evidence})}
        memory = replace(memory, evidence=evidence, corroborations=max(memory.corroborations - len(lost), 0))
        memory = writer.save(memory.saying(heard_by=memory.content.heard_by - unheard))
    if (successor := memory.successor_id) in doomed:
        while successor in doomed:
            successor = doomed[successor].successor_id
        if successor:
            writer.save(replace(memory, successor_id=successor))
        else:
            writer.save(replace(memory, successor_id=None, status=Status.PAUSED), Action.PAUSED)
