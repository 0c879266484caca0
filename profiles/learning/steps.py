"""Cut turns into steps, and read each. This is the slow part of learning, and takes no lock."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from profiles.access.reach import Access
from profiles.conf import reader, tuning
from profiles.index.opened import OpenMemory
from profiles.language.clauses import Passage, split
from profiles.language.dates import dated
from profiles.language.reader import Statement
from profiles.learning.amendments import amended, is_amendment
from profiles.learning.extractors import proposed
from profiles.learning.lines import Asking, asking_in
from profiles.learning.turns import Turn
from profiles.memory.drafting import Origin, draft, scenes_for
from profiles.memory.reading import memories_of
from profiles.models import Source, Status

JUST_NOW = timedelta(minutes=10)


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
    to_screen: list[Statement]
    """The turn's clauses, if it is to be kept as a transcript and some topics are never to be."""


def steps_of(turns: list[Turn]) -> list[Step]:
    steps = []
    for turn in turns:
        parts = split(turn.text).parts(tuning().clauses_at_once)
        steps += [Step(turn, part, ends_turn=part is parts[-1]) for part in parts]
    return steps


def read(access: Access, steps: list[Step], occasion: Occasion) -> list[Reading]:
    readings: list[Reading] = []
    for step in steps:
        drafts = drafts_of(access, step, occasion)
        if not drafts and is_amendment(step.passage):
            just_said = [new for reading in readings for new in reading.drafts][-1:] or _just_heard(access, occasion)
            drafts = [_draft(access, each, occasion) for each in filter(None, [amended(step.passage, just_said)])]
        asking = asking_in(step.passage, [new.evidence[0].quote for new in drafts]) if step.ends_turn else None
        readings.append(Reading(drafts, asking, _to_screen(access, step)))
    return readings


def drafts_of(access: Access, step: Step, occasion: Occasion) -> list[OpenMemory]:
    statements = reader().statements(step.passage) + (proposed(step.turn.text) if step.ends_turn else [])
    return [_draft(access, statement, occasion) for statement in statements]


def _draft(access: Access, statement: Statement, occasion: Occasion) -> OpenMemory:
    origin = Origin(Source.SPEECH, occasion.said_at, occasion.name, scenes_for(statement, occasion.scene))
    return draft(access, replace(statement, text=dated(statement.text, occasion.said_at.date())), origin)


def _to_screen(access: Access, step: Step) -> list[Statement]:
    privacy = access.profile.details.privacy
    if not (step.ends_turn and privacy.transcript_days and privacy.never_remember):
        return []
    return [replace(reader().note(clause.text), quote=clause.quote) for clause in split(step.turn.text).clauses]


def _just_heard(access: Access, occasion: Occasion) -> list[OpenMemory]:
    return [
        memory
        for memory in memories_of(access, statuses=[Status.ACTIVE])
        if memory.source == Source.SPEECH and timedelta() <= occasion.said_at - memory.said_at <= JUST_NOW
    ]
