"""Learn from a conversation: at once if it is short, and otherwise in a job."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from uuid import uuid4

from django.utils import timezone

from profiles.access.reach import Access, for_job
from profiles.conf import reader, tuning
from profiles.index.opened import OpenMemory
from profiles.jobs.queue import advance, does, enqueue
from profiles.language.clauses import Passage, split
from profiles.language.dates import dated
from profiles.language.secrets import SecretFilter
from profiles.learning.extractors import proposed
from profiles.learning.turns import Message, Turn, is_new, mark_known, new_turns
from profiles.memory.admission import admitted
from profiles.memory.consent import shown
from profiles.memory.disclosures import conversation_digest
from profiles.memory.drafting import Origin, draft, scenes_for
from profiles.memory.ledger import Ledger, Touched, writing
from profiles.memory.settling import settle
from profiles.models import Action, Job, Source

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


def learn(
    access: Access,
    messages: Sequence[Message],
    *,
    conversation_id: str = "",
    scene: str | None = None,
    occurred_at: datetime | None = None,
) -> Learnt:
    access, secrets, now = access.for_writing(), SecretFilter(), timezone.now()
    turns = new_turns(access.profile, messages, conversation_id, secrets)
    occasion = Occasion(
        said_at=min(occurred_at or now, now),
        name=conversation_digest(access, conversation_id) if conversation_id else uuid4().hex,
        scene=scene and secrets.text(scene),
    )
    limit = tuning().clauses_at_once
    is_short = sum(len(turn.text) for turn in turns) <= limit * CHARACTERS_A_CLAUSE
    steps = _steps(turns) if is_short else []
    if not is_short or sum(len(step.passage.clauses) for step in steps) > limit:
        return Learnt(secrets.dropped, job=_queue(access, turns, occasion))
    drafts = [_drafts(access, step, occasion) for step in steps]
    with writing(access) as ledger:
        touched = [each for step, found in zip(steps, drafts, strict=True) for each in _keep(ledger, step, found)]
    return Learnt(secrets.dropped, _outcome(ledger, touched))


@does("learn")
def learn_queued(job: Job) -> None:
    access, payload = for_job(job), job.open(job.profile)
    occasion = Occasion(**payload["occasion"] | {"said_at": datetime.fromisoformat(payload["occasion"]["said_at"])})
    steps = _steps([Turn(**turn) for turn in payload["turns"]])
    Job.objects.filter(id=job.id).update(total=len(steps))
    for step in steps[job.done :]:
        drafts = _drafts(access, step, occasion)
        with writing(access) as ledger:
            advance(job)
            _keep(ledger, step, drafts)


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


def _keep(ledger: Ledger, step: Step, drafts: list[OpenMemory]) -> list[Touched]:
    # Asked again under the lock, since the same history may have arrived twice at once.
    if not is_new(step.turn):
        return []
    if step.ends_turn:
        mark_known(ledger.profile, step.turn)
    return [touched for new in admitted(ledger, drafts) for touched in settle(ledger, new)]


def _outcome(ledger: Ledger, touched: list[Touched]) -> list[Touched]:
    """Each memory once, as it ended up, and only if the caller may see it."""
    changes: dict[object, Action] = {}
    for each in touched:
        if each.memory.id not in changes or each.change == Action.REPLACED:
            changes[each.memory.id] = each.change
    final = {each.memory.id: each.memory for each in touched}
    return [Touched(memory, changes[memory.id]) for memory in shown(ledger.access, ledger.index, final.values())]
