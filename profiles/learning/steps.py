"""Cut turns into steps, and read each. This is the slow part of learning, and takes no lock."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta

from profiles.access.reach import Access
from profiles.conf import reader, tuning
from profiles.index.opened import OpenMemory
from profiles.language.clauses import Passage, split
from profiles.language.dates import dated
from profiles.language.reader import Statement
from profiles.learning.amendments import amended, is_amendment
from profiles.learning.extractors import proposed
from profiles.learning.lines import Asking, asking_in
from profiles.memory.drafting import Origin, draft, scenes_for
from profiles.memory.reading import memories_of
from profiles.memory.tombstones import other_cuts
from profiles.memory.turns import Turn
from profiles.models import Source, Status

JUST_NOW = timedelta(minutes=10)


@dataclass(frozen=True)
class Occasion:
    said_at: datetime
    name: str
    scene: str | None
    utc_offset: int = 0
    """The sender's, in seconds. It is apart from `said_at`, which is stored and shown in UTC."""

    @property
    def said_on(self) -> date:
        return (self.said_at + timedelta(seconds=self.utc_offset)).date()


@dataclass(frozen=True)
class Step:
    """As much of one turn as is learnt in one go."""

    turn: Turn
    passage: Passage
    ends_turn: bool


@dataclass(frozen=True)
class Found:
    """What the models made of a step, before any lock is taken."""

    drafts: list[OpenMemory] = field(default_factory=list)
    asking: Asking | None = None
    to_screen: list[Statement] = field(default_factory=list)
    """The turn's clauses, if it is to be kept as a transcript and some topics are never to be."""
    to_forget: list[str] = field(default_factory=list)
    """Requests to forget something, which name it, and so stay out of a transcript."""
    is_withheld: bool = False
    """The person asked that this turn not be kept."""


def steps_of(turns: list[Turn]) -> list[Step]:
    steps = []
    for turn in turns:
        parts = split(turn.text).parts(tuning().clauses_at_once)
        steps += [Step(turn, part, ends_turn=part is parts[-1]) for part in parts]
    return steps


def read(access: Access, steps: list[Step], occasion: Occasion) -> list[Found]:
    found: list[Found] = []
    for step in steps:
        heard, text = reader().hear(step.passage, step.turn.before), step.turn.text
        is_part = step.passage.end - step.passage.start < len(text)
        if heard.is_withheld or (is_part and reader().asks_to_withhold(text)):
            found.append(Found(is_withheld=True))
            continue
        statements = heard.statements
        if is_amendment(step.passage):
            just_said = [new for each in found for new in each.drafts][-1:] or _just_heard(access, occasion)
            statements = [*filter(None, [amended(step.passage, just_said)])] or statements
        heard = replace(heard, statements=statements + (proposed(text) if step.ends_turn else []))
        found.append(
            Found(
                drafts=[_draft(access, statement, text, occasion) for statement in heard.statements],
                asking=asking_in(step.passage, heard) if step.ends_turn else None,
                to_screen=_to_screen(access, step),
                to_forget=[text[start:end] for start, end in heard.to_forget],
            )
        )
    return found


def _draft(access: Access, statement: Statement, turn: str, occasion: Occasion) -> OpenMemory:
    origin = Origin(Source.SPEECH, occasion.said_at, occasion.name, scenes_for(statement, occasion.scene))
    new = draft(access, replace(statement, text=dated(statement.text, occasion.said_on)), origin)
    return replace(new, cuts=other_cuts(turn, *statement.place)) if statement.place else new


def _to_screen(access: Access, step: Step) -> list[Statement]:
    privacy = access.profile.details.privacy
    if not (step.ends_turn and privacy.transcript_days and privacy.never_remember):
        return []
    return [reader().note(clause.text) for clause in split(step.turn.text).clauses]


def _just_heard(access: Access, occasion: Occasion) -> list[OpenMemory]:
    return [
        memory
        for memory in memories_of(access, statuses=[Status.ACTIVE])
        if memory.source == Source.SPEECH and timedelta() <= occasion.said_at - memory.said_at <= JUST_NOW
    ]
