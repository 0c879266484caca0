"""Cut turns into steps, and read each. This is the slow part of learning, and takes no lock."""

from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import partial
from typing import Any

from profiles.access.reach import Access
from profiles.conf import reader, tuning
from profiles.index.cache import index_of
from profiles.index.notes import OpenNote
from profiles.index.opened import OpenMemory
from profiles.language.clauses import Passage, split
from profiles.language.dates import dated, last_day
from profiles.language.labels import Aim
from profiles.language.patterns import patterns
from profiles.language.reader import Heard, Statement
from profiles.language.remarks import advice_in, remarks_in
from profiles.language.text import fold
from profiles.learning.amendments import amended, is_amendment
from profiles.learning.extractors import proposed
from profiles.learning.lines import Asking, asking_in
from profiles.learning.news import with_news
from profiles.memory.privacy.deleting import as_said
from profiles.memory.privacy.forget_requests import JUST_NOW
from profiles.memory.privacy.tombstones import other_cuts
from profiles.memory.reading.memories import memories_of
from profiles.memory.writing.drafting import Origin, draft, scenes_for
from profiles.memory.writing.judging import foresee
from profiles.memory.writing.notes import Circumstances, draft_note
from profiles.memory.writing.turns import Turn, is_said_anew
from profiles.models import Source, Status

MOMENTS = ("said_at", "expires_at")
CHARACTERS_A_CLAUSE = 500
"""More text than this for each clause allowed is too long too, however few its clauses."""
MOST_LOGS = 8
"""With more, what stands between them is mostly the log's own odd lines, and is read as one text."""


@dataclass(frozen=True)
class Occasion:
    said_at: datetime
    name: str
    scene: str | None
    utc_offset: int = 0
    """The sender's, in seconds. It is apart from `said_at`, which is stored and shown in UTC."""
    conversation_id: str = ""
    is_live: bool = False
    """It is being said now: it is no import, no backfill and no job that waited."""
    has_waited: bool = False
    """It is an import or a job, so the person may have said more since."""
    metadata: dict[str, Any] = field(default_factory=dict)
    expires_at: datetime | None = None
    """These two go on the memories that are learnt."""

    @classmethod
    def read(cls, stored: dict[str, Any]) -> "Occasion":
        """From a job's payload."""
        moments: dict[str, Any] = {name: datetime.fromisoformat(stored[name]) for name in MOMENTS if stored.get(name)}
        return cls(**stored | moments)

    def written(self) -> dict[str, Any]:
        fields = asdict(self)
        return fields | {name: fields[name].isoformat() for name in MOMENTS if fields[name]}

    @property
    def said_on(self) -> date:
        return (self.said_at + timedelta(seconds=self.utc_offset)).date()

    @property
    def circumstances(self) -> Circumstances:
        return Circumstances(self.name, self.conversation_id, self.scene, self.said_at, self.said_on)

    def end_of(self, day: date) -> datetime:
        return datetime.combine(day, time(23, 59, 59), timezone(timedelta(seconds=self.utc_offset))).astimezone(UTC)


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
    notes: list[OpenNote] = field(default_factory=list)
    to_screen: list[Statement] = field(default_factory=list)
    """The turn's clauses, if it is to be kept as a transcript and some topics are never to be."""
    to_forget: list[str] = field(default_factory=list)
    """Requests to forget something, which name it, and so stay out of a transcript."""
    is_withheld: bool = False
    """The person asked that this turn not be kept."""
    announces: bool = False
    """They asked it of the next turn."""


def steps_of(turns: list[Turn]) -> list[Step]:
    steps = []
    for turn in turns:
        parts = split(turn.text, skip_logs=True).parts(tuning().clauses_at_once)
        steps += [Step(turn, part, ends_turn=part is parts[-1]) for part in parts]
    return steps


def is_too_long(access: Access, steps: list[Step]) -> bool:
    """To be read while the caller waits. A turn that is screened for its transcript is read with its logs."""
    passages = [step.passage for step in steps]
    if _screens_transcripts(access):
        passages = [split(step.turn.text) for step in steps if step.ends_turn]
    limit = tuning().clauses_at_once
    characters = sum(each.end - each.start - each.prose.count(" ", each.start, each.end) for each in passages)
    return sum(len(each.clauses) for each in passages) > limit or characters > limit * CHARACTERS_A_CLAUSE


def read(access: Access, steps: list[Step], occasion: Occasion) -> list[Found]:
    found: list[Found] = []
    index = index_of(access.profile)
    for step in steps:
        heard, text = _hear(step), step.turn.text
        is_part = step.passage.logs or step.passage.end - step.passage.start < len(text)
        if heard.is_withheld or (is_part and reader().asks_to_withhold(text)):
            found.append(_withheld(text, heard))
            continue
        amendment = None
        if is_amendment(step.passage):
            just_said = [new for each in found for new in each.drafts][-1:] or _just_heard(access, occasion)
            amendment = amended(step.passage, just_said)
        heard = replace(
            heard,
            statements=([amendment] if amendment else heard.statements) + (proposed(text) if step.ends_turn else []),
        )
        drafted = partial(_draft, access, turn=step.turn, occasion=occasion)
        drafts = [*map(drafted, heard.statements)]
        if heard.asks_to_remember and occasion.is_live and is_said_anew(access.profile, step.turn):
            drafts = [replace(new, is_asked_for=True) for new in drafts]
        if not amendment:
            drafts = with_news(index, step.passage, heard, drafts, scene=occasion.scene, draft=drafted)
        found.append(
            Found(
                drafts=drafts,
                notes=_notes(access, step, heard, drafts, occasion),
                asking=asking_in(step.passage, heard) if step.ends_turn else None,
                to_screen=_to_screen(access, step),
                to_forget=[text[start:end] for start, end in heard.to_forget],
            )
        )
    foresee(index, [new for each in found for new in each.drafts])
    return found


def requests_to_forget(step: Step) -> list[str]:
    """For a step that is not learnt from now."""
    turn, heard = step.turn, _hear(step)
    return (
        _withheld(turn.text, heard).to_forget
        if heard.is_withheld
        else [turn.text[slice(*each)] for each in heard.to_forget]
    )


def late_advice(access: Access, turn: Turn, occasion: Occasion) -> list[OpenNote]:
    notes = _advice(access, turn.reply, occasion)
    return [] if not notes or _hear(steps_of([turn])[-1]).not_theirs else notes


def _hear(step: Step) -> Heard:
    """The words around a log are read a stretch at a time, since the reader takes what follows one for more of it."""
    passage, before = step.passage, step.turn.before
    if not passage.logs:
        return reader().hear(passage, before)
    stretches = passage.between_logs() if len(passage.logs) <= MOST_LOGS else [passage]
    heard = [reader().hear(stretch, before) for stretch in stretches]
    if any(each.is_withheld for each in heard):
        return Heard(is_withheld=True)
    return Heard(
        statements=[statement for each in heard for statement in each.statements],
        not_theirs=[place for each in heard for place in each.not_theirs],
        to_forget=[place for each in heard for place in each.to_forget],
        asks_to_remember=any(each.asks_to_remember for each in heard),
    )


def _withheld(turn: str, heard: Heard) -> Found:
    """A bare "don't save that" means the turn before, and a bare "off the record" the one after."""
    looks_back = heard.is_only_asking and patterns("talk", "looks_back").search(fold(turn))
    return Found(
        is_withheld=True, to_forget=[""] if looks_back else [], announces=heard.is_only_asking and not looks_back
    )


def _notes(access: Access, step: Step, heard: Heard, drafts: list[OpenMemory], occasion: Occasion) -> list[OpenNote]:
    """Of a turn that is read in parts, only from the first and the last."""
    passage, turn = step.passage, step.turn
    if not access.profile.details.privacy.keeps_lines or heard.to_forget or (passage.start and not step.ends_turn):
        return []
    # Most of what is only news ends no memory, and so does not become one.
    lasting = (new for new in drafts if not (new.said_in and new.said_in.is_only_news))
    after = turn.before[-1].text if turn.before and turn.before[-1].role == "assistant" and not passage.start else ""
    quoted = [words for new in lasting for words in as_said(new) if words in passage.prose]
    remembered = [(start := passage.prose.index(words), start + len(words)) for words in quoted]
    remembered += [each.place for each in heard.statements if each.place]
    advice = partial(_advice, access, occasion=occasion)
    own = [
        draft_note(access, replace(statement, text=dated(statement.text, occasion.said_on)), occasion.circumstances)
        for statement in map(
            reader().statement, remarks_in(passage, remembered=remembered, not_theirs=heard.not_theirs, after=after)
        )
        if not _only_asks_back(statement)
    ]
    # A reply to pasted text or to a role-play is about what is not the person's.
    return (
        [*advice(turn.earlier_reply), *own, *advice("" if heard.not_theirs else turn.reply)] if step.ends_turn else own
    )


def _advice(access: Access, reply: str, occasion: Occasion) -> list[OpenNote]:
    return [
        draft_note(access, reader().statement(text), occasion.circumstances, is_assistants=True)
        for text in advice_in(reply)
    ]


def _only_asks_back(remark: Statement) -> bool:
    """ "When did I see it?" would be the closest note to the same question, and answers nothing."""
    is_question = all(clause.is_question for clause in split(remark.text).clauses)
    return is_question and reader().request(remark.text, vectors=remark.vectors).aim != Aim.OTHER


def _draft(access: Access, statement: Statement, turn: Turn, occasion: Occasion) -> OpenMemory:
    origin = Origin(Source.SPEECH, occasion.said_at, occasion.name, scenes_for(statement, occasion.scene))
    reading = statement.reading
    until = last_day(reading.lasts, occasion.said_on) if reading.lasts and reading.attribute != "allergy" else None
    # A wish for this week must not take the key from the standing one.
    statement = replace(
        statement, text=dated(statement.text, occasion.said_on), setting=None if until else statement.setting
    )
    return replace(
        draft(access, statement, origin, metadata=occasion.metadata),
        expires_at=min(filter(None, (occasion.end_of(until) if until else None, occasion.expires_at)), default=None),
        cuts=other_cuts(turn.text, *statement.place) if statement.place else frozenset(),
        may_be_resent=turn.is_history,
    )


def _screens_transcripts(access: Access) -> bool:
    privacy = access.profile.details.privacy
    return bool(privacy.transcript_days and privacy.never_remember)


def _to_screen(access: Access, step: Step) -> list[Statement]:
    if not (step.ends_turn and _screens_transcripts(access)):
        return []
    return [reader().statement(clause.text) for clause in split(step.turn.text).clauses]


def _just_heard(access: Access, occasion: Occasion) -> list[OpenMemory]:
    return [
        memory
        for memory in memories_of(access, statuses=[Status.ACTIVE])
        if memory.source == Source.SPEECH and timedelta() <= occasion.said_at - memory.said_at <= JUST_NOW
    ]
