"""Learn from a conversation: at once if it is short, and otherwise in a job."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from uuid import uuid4

from django.utils import timezone

from profiles.access.reach import Access, as_hearer, for_job
from profiles.conf import reader, tuning
from profiles.index.opened import OpenMemory
from profiles.jobs.queue import advance, does, enqueue
from profiles.language.clauses import Passage, split
from profiles.language.dates import dated
from profiles.language.secrets import SecretFilter
from profiles.learning.extractors import proposed
from profiles.learning.induction import induce_rules
from profiles.learning.lines import Asking, add_turn, asking_in
from profiles.learning.reactions import react
from profiles.learning.turns import Message, Turn, is_new, mark_known, new_turns
from profiles.llm.conversations import queue_reading
from profiles.memory.admission import admitted
from profiles.memory.consent import shown
from profiles.memory.deleting import cut
from profiles.memory.disclosures import conversation_digest
from profiles.memory.drafting import Origin, draft, scenes_for
from profiles.memory.ledger import Ledger, Touched, writing
from profiles.memory.settling import settle
from profiles.memory.transcripts import keep_turn, transcripts_of
from profiles.models import Action, Job, Scope, Source
from profiles.questions.offering import ask_about_gap

CHARACTERS_A_CLAUSE = 500
"""More text than this for each clause allowed goes to a job without being counted."""


@dataclass(frozen=True)
class Learnt:
    redacted: list[str]
    touched: list[Touched] = field(default_factory=list)
    job: Job | None = None


@dataclass(frozen=True)
class Occasion:
    said_at: datetime
    name: str
    scene: str | None


@dataclass(frozen=True)
class Step:
    """As much of one turn as is learnt in one go."""

    turn: Turn
    passage: Passage
    ends_turn: bool


@dataclass(frozen=True)
class Reading:
    """What the encoders made of a step, before any lock is taken."""

    drafts: list[OpenMemory]
    asking: Asking | None


def learn(
    access: Access,
    messages: Sequence[Message],
    *,
    conversation_id: str = "",
    scene: str | None = None,
    occurred_at: datetime | None = None,
    backdated: bool = False,
) -> Learnt:
    """A `backdated` one, from an import, is learnt here whatever its length, is no feedback, and goes to no model."""
    access, secrets, now = access.for_writing(), SecretFilter(), timezone.now()
    turns = new_turns(access.profile, messages, conversation_id, secrets)
    occasion = Occasion(
        said_at=min(occurred_at or now, now),
        name=conversation_digest(access, conversation_id) if conversation_id else uuid4().hex,
        scene=secrets.text(scene or access.grant.default_scene) or None,
    )
    limit = tuning().clauses_at_once
    is_short = backdated or sum(len(turn.text) for turn in turns) <= limit * CHARACTERS_A_CLAUSE
    steps = _steps(turns) if is_short else []
    if not backdated:
        react(access, turns, conversation=occasion.name, scene=occasion.scene, said_at=occasion.said_at)
        if not is_short or sum(len(step.passage.clauses) for step in steps) > limit:
            return Learnt(secrets.dropped, job=_queue(access, turns, occasion))
    touched = _learn(access, steps, occasion)
    if not backdated:
        history = [message.text for message in messages if message.role == "user"]
        queue_reading(access, lookup=occasion.name, new=[turn.text for turn in turns], history=history)
    return Learnt(secrets.dropped, touched)


@does("learn")
def learn_queued(job: Job) -> None:
    access, payload = for_job(job), job.open(job.profile)
    occasion = Occasion(**payload["occasion"] | {"said_at": datetime.fromisoformat(payload["occasion"]["said_at"])})
    steps = _steps([Turn(**turn) for turn in payload["turns"]])
    Job.objects.filter(id=job.id).update(total=len(steps))
    for step in steps[job.done :]:
        _learn(access, [step], occasion, job)
    queue_reading(access, lookup=occasion.name, new=[turn["text"] for turn in payload["turns"]])


def learn_again(access: Access) -> int:
    """Reads the kept transcripts afresh, each as the agent that heard it. Returns how many memories were added."""
    access.require_person()
    added = 0
    for kept in transcripts_of(access):
        hearer, occasion = as_hearer(access, kept.agent), Occasion(kept.said_at, kept.conversation, kept.scene)
        if hearer.may(Scope.WRITE):
            drafts = [new for step in _steps([Turn(kept.text, "")]) for new in _drafts(hearer, step, occasion)]
            with writing(hearer) as ledger:
                held = {(quote.quote, quote.occasion) for memory in ledger.all() for quote in memory.evidence}
                fresh = [new for new in drafts if (new.evidence[0].quote, occasion.name) not in held]
                added += sum(settle(ledger, new)[0].change == Action.ADDED for new in admitted(ledger, fresh))
    return added


def _learn(access: Access, steps: list[Step], occasion: Occasion, job: Job | None = None) -> list[Touched]:
    readings = [_read(access, step, occasion) for step in steps]
    touched, has_follow_up = [], False
    with writing(access) as ledger:
        if job:
            advance(job)
        # Whether a turn is new is asked again under the lock, since one history may arrive twice at once.
        for step, reading in zip(steps, readings, strict=True):
            if is_new(step.turn):
                kept = list(admitted(ledger, reading.drafts))
                touched += [each for new in kept for each in settle(ledger, new)]
                has_follow_up |= step.ends_turn and _end_turn(ledger, step.turn, reading, kept, occasion)
        for each in touched:
            if each.change == Action.ADDED:
                ask_about_gap(ledger, ledger.get(each.memory.id) or each.memory)
    if has_follow_up:
        induce_rules(ledger.access, lookup=occasion.name)
    return _outcome(ledger, touched)


def _end_turn(ledger: Ledger, turn: Turn, reading: Reading, kept: list[OpenMemory], occasion: Occasion) -> bool:
    """Whether it was a follow-up. What was refused as a memory is not kept as a transcript either."""
    mark_known(ledger.profile, turn)
    if ledger.profile.details.privacy.learning_paused:
        return False
    refused = [new.evidence[0].quote for new in reading.drafts if new.id not in {each.id for each in kept}]
    keep_turn(
        ledger.access,
        cut(turn.text, refused),
        conversation=occasion.name,
        scene=occasion.scene,
        said_at=occasion.said_at,
    )
    return add_turn(ledger, reading.asking, lookup=occasion.name, scene=occasion.scene, said_at=occasion.said_at)


def _queue(access: Access, turns: list[Turn], occasion: Occasion) -> Job:
    payload = {"turns": [*map(asdict, turns)], "occasion": asdict(occasion) | {"said_at": occasion.said_at.isoformat()}}
    with access.locked() as profile:
        return enqueue("learn", profile, agent=access.agent, payload=payload, total=len(turns))


def _steps(turns: list[Turn]) -> list[Step]:
    steps = []
    for turn in turns:
        parts = split(turn.text).parts(tuning().clauses_at_once)
        steps += [Step(turn, part, ends_turn=part is parts[-1]) for part in parts]
    return steps


def _read(access: Access, step: Step, occasion: Occasion) -> Reading:
    drafts = _drafts(access, step, occasion)
    return Reading(
        drafts, asking_in(step.passage, [new.evidence[0].quote for new in drafts]) if step.ends_turn else None
    )


def _drafts(access: Access, step: Step, occasion: Occasion) -> list[OpenMemory]:
    statements = reader().statements(step.passage) + (proposed(step.turn.text) if step.ends_turn else [])
    return [
        draft(
            access,
            replace(statement, text=dated(statement.text, occasion.said_at.date())),
            Origin(Source.SPEECH, occasion.said_at, occasion.name, scenes_for(statement, occasion.scene)),
        )
        for statement in statements
    ]


def _outcome(ledger: Ledger, touched: list[Touched]) -> list[Touched]:
    """Each memory once, as it ended up, and only if the caller may see it."""
    changes: dict[object, Action] = {}
    for each in touched:
        if each.memory.id not in changes or each.change == Action.REPLACED:
            changes[each.memory.id] = each.change
    final = {each.memory.id: each.memory for each in touched}
    return [Touched(memory, changes[memory.id]) for memory in shown(ledger.access, ledger.index, final.values())]
