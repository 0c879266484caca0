"""What a reader finds in a file. The person ticks or unticks each as a whole."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from profiles.behaviour.habits import Habit
from profiles.language.keys import Setting
from profiles.language.labels import Section
from profiles.language.rules import Rule
from profiles.memory.writing.remembering import LONGEST_MEMORY
from profiles.transfer.document import Event, Memory, Question, Remark, Request, Settings, Title, Turn, Vote
from profiles.transfer.faults import BrokenFile, at, within
from profiles.transfer.omissions import Omission


@dataclass(frozen=True)
class ForeignMemory:
    """A memory that another program kept."""

    text: str
    said_at: datetime | None = None
    user_id: str = ""
    """Whose it is, in a file that may hold several people's."""
    section: Section | None = None
    setting: Setting | None = None
    rule: Rule | None = None
    scenes: frozenset[str] = frozenset()
    confidence: float | None = None
    strength: float | None = None
    metadata: dict[str, Any] = field(default_factory=dict)
    may_be_anothers: bool = False
    """Then it never sets a key: Bob's dark mode is not the person's."""
    is_suggestion: bool = False
    created_at: datetime | None = None
    expires_at: datetime | None = None
    held_at: datetime | None = None
    """When it last held, if it has no date of its own. A later export may say otherwise of the same item."""
    place: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        if len(self.text) > LONGEST_MEMORY:
            raise BrokenFile(_("A memory is at most %(limit)d characters.") % {"limit": LONGEST_MEMORY})


@dataclass(frozen=True)
class Said:
    text: str
    at: datetime | None
    """With the file's own UTC offset."""
    after: tuple[str, ...] = ()
    """The assistant's turns since the person's last. They are there to be seen, and count in no mark or limit."""


@dataclass(frozen=True)
class Chat:
    """A conversation, as the person's turns."""

    id: str
    title: str
    turns: list[Said]
    scene: str | None = None
    place: str = field(default="", compare=False)


@dataclass(frozen=True)
class Lineage:
    """A memory from an export, and its earlier versions, each after the one that took its place."""

    latest: Memory
    earlier: list[Memory]
    siblings: frozenset[tuple[UUID, int]]
    """The id and revision of each latest version in the same export."""
    held_despite: tuple[str, ...] = ()
    """The subjects that were never to be remembered when it was exported. What was known of them had stayed."""


@dataclass(frozen=True)
class Topics:
    """The lines of an export's conversations."""

    lines: list[Title]


@dataclass(frozen=True)
class Remarks:
    """Some of an export's notes."""

    notes: list[Remark]
    revisions: dict[UUID, int]
    """Of the memories that they name."""
    held_despite: tuple[str, ...]


@dataclass(frozen=True)
class Records:
    """The rest of a person's own export."""

    requests: list[Request]
    transcripts: list[Turn]
    events: list[Event]
    habits: list[Habit]
    votes: list[Vote]
    questions: list[Question]
    revisions: dict[UUID, int]


Item = ForeignMemory | Chat | Lineage | Topics | Remarks | Settings | Records


@dataclass(frozen=True)
class Instructions:
    """Standing instructions, as one conversation quotes them. Only the newest in a file are in force."""

    texts: tuple[str, ...]
    at: datetime | None
    place: str = ""


@dataclass(frozen=True)
class EndOfPage:
    has_next: bool


Found = Item | Omission | Instructions | EndOfPage


def placed(place: str, found: Found) -> Found:
    if isinstance(found, ForeignMemory | Chat | Omission | Instructions):
        return replace(found, place=within(place, found.place))
    return found


def place_of(item: Item) -> str:
    match item:
        case ForeignMemory() | Chat():
            return item.place
        case Lineage():
            return f"memories, {item.latest.id}"
        case Topics():
            return "conversations"
        case Remarks():
            return "notes"
        case Records():
            return "transcripts, events, habits, votes, questions"
        case Settings():
            return "settings"


def attempt(place: str, read: Callable[..., Iterable[Found]], *given: Any, words: str = "") -> Iterator[Found]:
    """What `read` finds in one part of a file, or why that part cannot be read. The rest is not harmed."""
    try:
        with at(place):
            yield from (placed(place, each) for each in read(*given))
    except BrokenFile as fault:
        yield Omission.of(fault, words)


def persons_turns(messages: Iterable[tuple[str, Said]]) -> list[Said]:
    """From all of a conversation's messages, each with its role."""
    turns, replies = [], list[str]()
    for role, said in messages:
        if role == "user":
            turns.append(replace(said, after=tuple(replies)))
            replies.clear()
        elif role == "assistant" and said.text:
            replies.append(said.text)
    return turns
