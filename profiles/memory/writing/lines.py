"""A conversation's line: how many turns it had, what kinds of thing were asked, and perhaps a model's title for it."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID, uuid4

from django.db.models import QuerySet
from django.utils import timezone

from profiles.conf import tuning
from profiles.models import Conversation, Profile
from profiles.models.matching import one_matching
from profiles.models.sealed import intact

MOST_PHRASES = 8
MOST_ASKS = 30
RECENT = 200


@dataclass(frozen=True)
class Ask:
    """One turn that asked for something."""

    turn: int
    at: str
    intent: str
    topic: str
    asked: list[str] = field(default_factory=list)
    problem: list[str] = field(default_factory=list)
    """These key phrases are only in what an earlier release stored."""
    quote: str = ""
    """Only of a short follow-up, as evidence for a rule."""


@dataclass(frozen=True)
class Talk:
    """A conversation's sealed payload. The names of these fields are part of the stored format."""

    turns: int = 0
    scene: str | None = None
    sensitive: bool = False
    asks: list[Ask] = field(default_factory=list)
    wording: str = ""
    """A language model's title for it."""
    conversation_id: str = ""


@dataclass(frozen=True)
class Line:
    talk: Talk
    at: datetime
    lookup: str
    agent_id: UUID | None
    id: UUID = field(default_factory=uuid4)

    @property
    def text(self) -> str:
        asked = [*dict.fromkeys(phrase for ask in self.talk.asks for phrase in ask.asked)][:MOST_PHRASES]
        problem = [*dict.fromkeys(phrase for ask in self.talk.asks for phrase in ask.problem)][:MOST_PHRASES]
        return self.talk.wording or " · ".join(filter(None, (", ".join(asked), ", ".join(problem))))

    @property
    def all_words(self) -> list[str]:
        """With the follow-ups, which no agent is told."""
        return [*filter(None, (self.text, *(ask.quote for ask in self.talk.asks)))]


def recent(profile: Profile, limit: int | None = RECENT, *, with_words: bool = False) -> list[Line]:
    """Newest first, whoever may see them."""
    rows = Conversation.objects.filter(profile_id=profile.id, at__gte=_oldest_kept()).order_by("-at")
    rows = (rows.filter(has_words=True) if with_words else rows)[:limit]
    lines = [_line(*each) for each in intact(profile, rows)] if profile.has_memory else []
    return [line for line in lines if line.text or not with_words]


def line_for(profile: Profile, lookup: str) -> Line | None:
    row = one_matching(Conversation, profile=profile.id, lookup=lookup)
    # A damaged line starts afresh, in its own row.
    return _line(row, row.open_or_report(profile) or asdict(Talk())) if row else None


def save_line(profile: Profile, line: Line, *, is_new: bool = False) -> None:
    row = Conversation(id=line.id, profile=profile, lookup=line.lookup, agent_id=line.agent_id, at=line.at)
    row.has_words = bool(line.text)
    row.seal(asdict(replace(line.talk, asks=line.talk.asks[-MOST_ASKS:])))
    row._state.adding = is_new  # or else Django tries an update first
    row.save()


def forget_phrases(profile: Profile, matches: Callable[[str], bool]) -> None:
    for line in recent(profile, None):
        asks = [
            replace(
                ask,
                asked=[phrase for phrase in ask.asked if not matches(phrase)],
                problem=[phrase for phrase in ask.problem if not matches(phrase)],
                quote="" if matches(ask.quote) else ask.quote,
            )
            for ask in line.talk.asks
        ]
        talk = replace(line.talk, asks=asks, wording="" if matches(line.talk.wording) else line.talk.wording)
        if talk != line.talk:
            save_line(profile, replace(line, talk=talk))


def expired_lines() -> QuerySet[Conversation]:
    return Conversation.objects.filter(at__lt=_oldest_kept())


def _oldest_kept() -> datetime:
    return timezone.now() - timedelta(days=tuning().line_days)


def _line(row: Conversation, payload: dict[str, Any]) -> Line:
    talk = Talk(**payload)
    return Line(replace(talk, asks=[Ask(**ask) for ask in payload["asks"]]), row.at, row.lookup, row.agent_id, row.id)
