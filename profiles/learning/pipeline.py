"""Learn from a conversation: at once if it is short, and otherwise in a job."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import UUID, uuid4

from django.db.models import QuerySet
from django.utils import timezone

from profiles.access.reach import Access, as_hearer, for_job
from profiles.behaviour.follow_ups import notice_follow_up
from profiles.conf import reader
from profiles.index.notes import OpenNote
from profiles.jobs.queue import NotYet, enqueue, giving_way, handles
from profiles.language.gist import verdict_on_reply
from profiles.language.secrets import SecretFilter, without_secrets
from profiles.learning.keeping import Refused, keep, keep_reply
from profiles.learning.steps import Occasion, Step, is_too_long, read, requests_to_forget, steps_of
from profiles.llm.exchanges import stop_replies
from profiles.llm.inferring import queue_reading
from profiles.memory.privacy.forget_requests import JUST_NOW, ForgetRequest, forget_as_asked, pass_to_waiting_work
from profiles.memory.privacy.gate import conversation_digest, disclose_answer, part_digest
from profiles.memory.privacy.transcripts import transcripts_of
from profiles.memory.reading.scene_names import scene_named
from profiles.memory.writing.admission import admitted
from profiles.memory.writing.feedback import rate_conversation
from profiles.memory.writing.lines import line_for
from profiles.memory.writing.settling import settle
from profiles.memory.writing.turns import (
    TURNS_SEEN,
    Message,
    Turn,
    heard_as_guest,
    in_context,
    is_new,
    left_to_a_job,
    mark_heard,
    mark_paused,
    mark_reply,
    new_turns,
    spoken_by,
    turns_in,
    with_replies,
    withheld_turns,
)
from profiles.memory.writing.writer import Touched, writing
from profiles.models import Action, Job, Scope

JOB = "learn"
WAIT_SECONDS = 5


@dataclass(frozen=True)
class Learnt:
    redacted: list[str]
    touched: list[Touched] = field(default_factory=list)
    forgotten: list[UUID] = field(default_factory=list)
    refused: list[Refused] = field(default_factory=list)
    notes: list[OpenNote] = field(default_factory=list)
    job: Job | None = None


def learn(
    access: Access,
    messages: Sequence[Message],
    *,
    conversation_id: str = "",
    scene: str | None = None,
    speaker: str = "",
    metadata: dict[str, Any] | None = None,
    occurred_at: datetime | None = None,
    expires_at: datetime | None = None,
    backdated: bool = False,
) -> Learnt:
    """Learn from the new turns of a conversation.

    A `backdated` one, from an import, is learnt here whatever its length, is no feedback, and goes to no model.
    """
    # Find the person's turns that are new, without their secrets.
    messages = spoken_by(speaker, messages)
    access, secrets, now = access.for_writing(), SecretFilter(), timezone.now()
    posted = turns_in(access.profile, messages, conversation_id, secrets)
    old, withheld = heard_as_guest(access.profile, posted, messages, conversation_id)
    # What the person types on their own page is never a resend.
    withheld = set() if access.by_person else withheld | withheld_turns(access.profile, posted, conversation_id)
    fresh = (turn for turn in new_turns(posted) if turn not in old and turn not in withheld)
    turns = [in_context(turn, messages, withheld) for turn in fresh]
    said_at = min(occurred_at or now, now).astimezone(UTC)

    # During a pause they are only marked, so that no resend teaches them.
    if access.profile.details.privacy.learning_paused:
        with access.locked() as profile:
            mark_paused(profile, turns)
            for turn in with_replies(posted[-1:], messages):
                mark_reply(profile, turn)
            if conversation_id:
                stop_replies(profile, _own_part(access, conversation_digest(access, conversation_id)))
        return Learnt(secrets.dropped, forgotten=_forget_now(access, steps_of(turns[-1:]), said_at))

    conversation = conversation_digest(access, conversation_id) if conversation_id else uuid4().hex
    occasion = Occasion(
        said_at=said_at,
        name=_own_part(access, conversation) if conversation_id else conversation,
        scene=scene_named(access, secrets.text(scene or access.grant.default_scene)),
        utc_offset=int(((occurred_at or now).utcoffset() or timedelta()).total_seconds()),
        conversation_id="" if backdated else without_secrets(conversation_id),
        is_live=not backdated and now - (occurred_at or now) <= JUST_NOW,
        has_waited=backdated,
        metadata=secrets.data(metadata or {}),
        expires_at=expires_at,
    )

    # A resend brings nothing new, except perhaps the reply to its last turn.
    waiting = {} if backdated else _waiting(access, turns)
    taken = {*waiting, *left_to_a_job(access.profile, turns, conversation_id)}
    turns = [turn for turn in turns if turn not in taken]
    if waiting and not turns:
        return Learnt(secrets.dropped, job=[*waiting.values()][-1])
    if access.profile.details.privacy.keeps_lines:
        if posted and not (turns or withheld or is_new(posted[-1])):
            [answered] = with_replies([in_context(posted[-1], messages, withheld)], messages)
            return Learnt(secrets.dropped, notes=keep_reply(access, answered, occasion))
        turns = with_replies(turns, messages)

    # What is long goes to a job.
    steps = steps_of(turns)
    if not backdated:
        _react(access, turns, conversation=conversation, scene=occasion.scene, said_at=occasion.said_at)
        must_wait = _may_withhold([*waiting])
        if must_wait or is_too_long(access, steps):
            if withheld or secrets.dropped:  # the job sees only the new turns
                with access.locked() as profile:
                    stop_replies(profile, occasion.name)
            job = _queue(access, turns, occasion, must_wait=must_wait)
            return Learnt(secrets.dropped, forgotten=_forget_now(access, steps, said_at), job=job)

    # Read with no lock held, and then store in one transaction.
    kept = keep(access, steps, read(access, steps, occasion), occasion)
    if not backdated:
        disclose_answer(access, (each.memory for each in kept.touched))
        queue_reading(
            access, lookup=occasion.name, new=turns, posted=posted, messages=messages, conversation_id=conversation_id
        )
    return Learnt(secrets.dropped, kept.touched, kept.forgotten, kept.refused, kept.notes)


@handles(JOB)
def learn_queued(job: Job) -> None:
    access, payload = for_job(job), job.open(job.profile)
    if payload.get("must_wait") and _unfinished(access).filter(created_at__lt=job.created_at).exists():
        raise NotYet(WAIT_SECONDS)
    occasion = Occasion.read(payload["occasion"])
    turns = [*map(Turn.read, payload["turns"])]
    steps = steps_of(turns)
    if job.total != len(steps):  # it is new, or was cut into other steps before a restart
        job.done = 0
        Job.objects.filter(id=job.id, attempts=job.attempts).update(done=0, total=len(steps))
    for step in giving_way(job, steps[job.done :]):
        keep(access, [step], read(access, [step], occasion), occasion, job)
    queue_reading(access, lookup=occasion.name, new=turns)


def learn_again(access: Access) -> int:
    """Reads the kept transcripts afresh, each as the agent that heard it. Returns how many memories were added."""
    access.require_person()
    added = 0
    said: dict[str, list[Message]] = defaultdict(list)
    for kept in transcripts_of(access):
        earlier = said[kept.conversation]
        turn = in_context(Turn(without_secrets(kept.text), "", number=len(earlier)), earlier, set())
        earlier.append(Message("user", kept.text))
        hearer = as_hearer(access, kept.agent)
        occasion = Occasion(kept.said_at, kept.conversation, kept.scene, kept.utc_offset)
        if hearer.may(Scope.WRITE):
            drafts = [new for found in read(hearer, steps_of([turn]), occasion) for new in found.drafts]
            with writing(hearer) as writer:
                held = {(quote.quote, quote.occasion) for memory in writer.all() for quote in memory.evidence}
                fresh = [new for new in drafts if (new.evidence[0].quote, occasion.name) not in held]
                added += sum(
                    each.change == Action.ADDED for new in admitted(writer, fresh) for each in settle(writer, new)
                )
    return added


def _react(access: Access, turns: list[Turn], *, conversation: str, scene: str | None, said_at: datetime) -> None:
    """Take what new turns say of the replies before them as feedback."""
    verdicts = [verdict for turn in turns if (verdict := verdict_on_reply(turn.text)) is not None]
    if verdicts:
        rate_conversation(access, conversation=conversation, helpful=verdicts[-1])
    for turn in turns:
        if turn.follows_reply:
            notice_follow_up(access, turn.text, scene=scene, occurred_at=said_at)


def _forget_now(access: Access, steps: list[Step], said_at: datetime) -> list[UUID]:
    """A request in the last step waits neither for a job nor for the end of a pause."""
    forgotten = []
    for request in (
        ForgetRequest(words, said_at, step.turn.before) for step in steps[-1:] for words in requests_to_forget(step)
    ):
        with writing(access) as writer:
            forgotten += forget_as_asked(writer, request)
            pass_to_waiting_work(writer, request)
    return forgotten


def _own_part(access: Access, conversation: str) -> str:
    """Two agents may use one id, and neither may read in its line what the other was told."""
    line, agent_id = line_for(access.profile, conversation), access.agent.id if access.agent else None
    is_anothers = line and line.agent_id != agent_id
    return part_digest(access, conversation) if is_anothers else conversation


def _unfinished(access: Access) -> QuerySet[Job]:
    return Job.objects.filter(profile=access.profile, agent=access.agent, kind=JOB, due_at__isnull=False)


def _waiting(access: Access, turns: list[Turn]) -> dict[Turn, Job]:
    """Those that are still in a job of this agent's. As in `new_turns`, history is known by its words."""
    jobs = {digest: job for job in _unfinished(access).defer("sealed") for digest in job.report.get("turns", ())}
    known_by = {turn: turn.words_digest if turn.is_history else turn.digest for turn in turns} if jobs else {}
    return {turn: jobs[digest] for turn, digest in known_by.items() if digest in jobs}


def _may_withhold(waiting: list[Turn]) -> bool:
    """Then no later turn may overtake them, since "off the record" bears on what follows. Many are not read to see."""
    return len(waiting) > TURNS_SEEN or any(reader().asks_to_withhold(turn.text) for turn in waiting)


def _queue(access: Access, turns: list[Turn], occasion: Occasion, *, must_wait: bool) -> Job:
    occasion = replace(occasion, is_live=False, has_waited=True)
    payload = {"turns": [*map(asdict, turns)], "occasion": occasion.written(), "must_wait": must_wait}
    report = {"turns": [digest for turn in turns for digest in (turn.digest, turn.words_digest)]}
    with access.locked() as profile:
        mark_heard(profile, turns)
        return enqueue(JOB, profile, agent=access.agent, payload=payload, total=len(turns), report=report)
