"""Cut turns into steps, and read each. This is the slow part of learning, and takes no lock."""

from dataclasses import dataclass, replace
from datetime import datetime

from profiles.access.reach import Access
from profiles.conf import reader, tuning
from profiles.index.opened import OpenMemory
from profiles.language.clauses import Passage, split
from profiles.language.dates import dated
from profiles.learning.extractors import proposed
from profiles.learning.lines import Asking, asking_in
from profiles.learning.turns import Turn
from profiles.memory.drafting import Origin, draft, scenes_for
from profiles.models import Source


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


def steps_of(turns: list[Turn]) -> list[Step]:
    steps = []
    for turn in turns:
        parts = split(turn.text).parts(tuning().clauses_at_once)
        steps += [Step(turn, part, ends_turn=part is parts[-1]) for part in parts]
    return steps


def read(access: Access, step: Step, occasion: Occasion) -> Reading:
    drafts = drafts_of(access, step, occasion)
    return Reading(
        drafts, asking_in(step.passage, [new.evidence[0].quote for new in drafts]) if step.ends_turn else None
    )


def drafts_of(access: Access, step: Step, occasion: Occasion) -> list[OpenMemory]:
    statements = reader().statements(step.passage) + (proposed(step.turn.text) if step.ends_turn else [])
    return [
        draft(
            access,
            replace(statement, text=dated(statement.text, occasion.said_at.date())),
            Origin(Source.SPEECH, occasion.said_at, occasion.name, scenes_for(statement, occasion.scene)),
        )
        for statement in statements
    ]
