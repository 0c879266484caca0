"""The person told an agent to forget something."""

from collections.abc import Container, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from uuid import UUID

from django.db.models import F, QuerySet
from django.utils import timezone

from profiles.access.reach import Access, as_system
from profiles.conf import judge, tuning
from profiles.index.notes import OpenNote
from profiles.index.opened import OpenMemory
from profiles.jobs.queue import LEASE, NotYet, enqueue, handles
from profiles.language.dates import undated
from profiles.language.patterns import patterns
from profiles.language.remarks import GAP
from profiles.language.spans import EDGE_MARKS
from profiles.language.terms import keywords
from profiles.language.text import fold, wording
from profiles.language.windows import Earlier
from profiles.memory.privacy.consent import may_see, may_see_note
from profiles.memory.privacy.copies import pass_to_copies
from profiles.memory.privacy.deleting import as_said, delete, delete_all
from profiles.memory.privacy.mentions import ALIKE
from profiles.memory.privacy.subjects import NamedSubject
from profiles.memory.writing.asking import ask
from profiles.memory.writing.editing import pause
from profiles.memory.writing.judging import AKIN, MOST_JUDGED
from profiles.memory.writing.notes import hold_back
from profiles.memory.writing.turns import Turn, leave_to_their_job
from profiles.memory.writing.writer import Writer, writing
from profiles.models import Action, Job, Profile, Question, Rank, Reason, Scope, Source, Status
from profiles.models.sealed import intact

JUST_NOW = timedelta(minutes=10)
MOST_IN_A_TURN = 20
JOB, TEACHING_JOBS = "forget", ("learn", "import")


class Forgotten(StrEnum):
    DELETED = "deleted"
    PAUSED = "paused"


def forget(access: Access, memory_id: UUID) -> Forgotten:
    """An agent that may not delete takes the memory out of use, and leaves the rest to the person."""
    if access.may(Scope.DELETE):
        delete(access, memory_id)
        return Forgotten.DELETED
    pause(access, memory_id)
    with writing(access) as writer:
        if memory := writer.get(memory_id):  # the person may have deleted it in between
            ask(writer, Question.Kind.FORGET, memory)
    return Forgotten.PAUSED


@dataclass(frozen=True)
class ForgetRequest:
    words: str
    said_at: datetime
    before: tuple[Earlier, ...]


def forget_as_asked(writer: Writer, request: ForgetRequest, *, among: Container[UUID] | None = None) -> list[UUID]:
    """Returns those that the caller could see.

    The words came through an agent and may have been planted, so what they name is only paused, and the person has
    some days to undo that. What they set or pinned waits for their answer.
    """

    def is_in_reach(said: OpenMemory | OpenNote) -> bool:
        return said.said_at <= request.said_at and (among is None or said.id in among)

    held = [memory for memory in writer.all() if memory.is_current and is_in_reach(memory)]
    said = [note for note in writer.notes() if is_in_reach(note) and not note.forget_at]
    named, notes = _named(request.words, held, said, request.said_at, request.before)
    seen = [memory.id for memory in named if may_see(writer.access, writer.index, memory)]
    due = timezone.now() + timedelta(days=tuning().forgetting_days)
    seen += [note.id for note in notes if may_see_note(writer.access, note)]
    hold_back(writer, notes, until=due)
    for memory in named:
        if memory.status != Status.PAUSED:
            paused = writer.save(replace(memory, status=Status.PAUSED), Action.PAUSED, Reason.SAID)
            pass_to_copies(writer, memory, paused, Action.PAUSED)
        Question.objects.filter(memory_id=memory.id, kind=Question.Kind.FORGET).delete()
        Question.objects.create(
            profile=writer.profile,
            kind=Question.Kind.FORGET,
            memory_id=memory.id,
            acts_at=None if memory.rank == Rank.SET or memory.content.pinned else due,
        )
    return seen


def pass_to_waiting_work(writer: Writer, request: ForgetRequest) -> None:
    """What was said before the request may still wait in a job. The request waits beside it, as a job of its own."""
    if _waiting(writer.profile, *TEACHING_JOBS).exists():
        enqueue(JOB, writer.profile, payload=asdict(request) | {"said_at": request.said_at.isoformat()})
        for _job, payload in intact(writer.profile, _waiting(writer.profile, "learn")):
            leave_to_their_job(writer.profile, [*map(Turn.read, payload["turns"])])


def heed_waiting_requests(writer: Writer) -> None:
    """Call before a job's step commits, so that no agent is ever told what it has just learnt of these."""
    for _job, payload in intact(writer.profile, _waiting(writer.profile, JOB)):
        before = tuple(Earlier(**each) for each in payload["before"])
        request = ForgetRequest(payload["words"], datetime.fromisoformat(payload["said_at"]), before)
        forget_as_asked(writer, request, among=writer.written)


@handles(JOB)
def wait_for_earlier_work(job: Job) -> None:
    if _waiting(job.profile, *TEACHING_JOBS).filter(created_at__lte=job.created_at).exists():
        raise NotYet(LEASE.total_seconds())


def finish_forgetting(profile: Profile) -> int:
    """Deletes what has stayed paused since it was asked to be forgotten. Returns how many."""
    due = Question.objects.filter(profile=profile, answered_at=None, acts_at__lte=timezone.now())
    if not due.exists():
        return 0
    with writing(as_system(profile), Scope.DELETE) as writer:
        untouched = due.exclude(memory__change__at__gt=F("created_at")).values_list("memory_id", flat=True)
        doomed = [each for each in map(writer.get, untouched) if each and each.status == Status.PAUSED]
        delete_all(writer, doomed)
        due.update(acts_at=None)
    return len(doomed)


def _waiting(profile: Profile, *kinds: str) -> QuerySet[Job]:
    return Job.objects.filter(profile=profile, kind__in=kinds, due_at__isnull=False)


def _named(
    request: str, held: list[OpenMemory], notes: list[OpenNote], said_at: datetime, before: Sequence[Earlier]
) -> tuple[list[OpenMemory], list[OpenNote]]:
    folded = fold(request)
    about = " ".join(patterns("talk", "forget_frame").remove(folded).split()).strip(EDGE_MARKS)
    if not keywords(about):
        is_all = patterns("talk", "forget_all").search(folded)
        return (held, notes) if is_all else _just_said(held, notes, said_at, before)
    subject = NamedSubject.named(about)
    covered = [*filter(subject.surely_covers, held)]
    if not patterns("grammar", "first_person").match(about) or about.startswith(("my ", "我的")):
        return covered, [*filter(subject.surely_covers, notes)]
    # "That I keep ferrets" names one claim, and not the cat as well.
    closest = sorted(covered, key=lambda each: -subject.closeness(each))[:MOST_JUDGED]
    exact = [each for each in closest if judge().weigh(each.text, about).same >= AKIN]
    return (
        [each for each in covered if each in exact or subject.is_named_in(each.text)],
        [each for each in notes if subject.is_named_in(each.text) or subject.closeness(each) >= ALIKE],
    )


def _just_said(
    held: list[OpenMemory], notes: list[OpenNote], said_at: datetime, before: Sequence[Earlier]
) -> tuple[list[OpenMemory], list[OpenNote]]:
    """What "that" stands for: what the person's previous turn left, or if none came with it, the last moment did."""
    spoken = [memory for memory in held if memory.source == Source.SPEECH]
    if asked := [place for place, earlier in enumerate(before) if earlier.role == "user"]:
        exchange = wording(" ".join(earlier.text for earlier in before[asked[-1] :]))
        return (
            [memory for memory in spoken if any(words in before[asked[-1]].text for words in as_said(memory))],
            [
                note
                for note in notes[-MOST_IN_A_TURN:]
                if any(wording(each) in exchange for each in undated(note.text).split(GAP))
            ],
        )
    last = max([said_at - JUST_NOW, *(each.said_at for each in spoken), *(each.said_at for each in notes)])
    return [each for each in spoken if each.said_at == last], [each for each in notes if each.said_at == last]
