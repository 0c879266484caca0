"""What is kept of each conversation besides its memories: one line, for "as we discussed". A line is no memory."""

from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID, uuid4

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from profiles.access.reach import Access
from profiles.access.retractions import Retracted, record
from profiles.conf import tuning
from profiles.errors import Missing
from profiles.index.cache import index_of
from profiles.jobs.scrubbing import scrub_after_commit
from profiles.language.terms import keywords
from profiles.memory.consent import may_see, may_see_line
from profiles.models import Conversation, Profile
from profiles.models.matching import one_matching
from profiles.models.sealed import intact

MOST_PHRASES = 8
MOST_ASKS = 30
RECENT = 200


@dataclass(frozen=True)
class Ask:
    """One turn that asked for something, or reported a problem."""

    turn: int
    at: str
    intent: str
    topic: str
    asked: list[str]
    problem: list[str]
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
    """A language model's line, in place of the phrases."""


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


def lines_of(access: Access, *, limit: int | None = None) -> list[Line]:
    """Newest first. An agent gets none that has a word of a memory which is kept from it."""
    index = index_of(access.profile)
    lines = [
        line
        for line in recent(access.profile, limit)
        if line.text and may_see_line(access, line.agent_id, line.talk.scene, sensitive=line.talk.sensitive)
    ]
    hidden = [each for each in index.all() if each.is_current and not may_see(access, index, each)] if lines else []
    telling = frozenset().union(*(keywords(memory.text) for memory in hidden))
    return [line for line in lines if not keywords(line.text) & telling]


def recent(profile: Profile, limit: int | None = RECENT) -> list[Line]:
    """Whoever may see them, and whether or not they have any words."""
    rows = Conversation.objects.filter(profile_id=profile.id, at__gte=_oldest_kept()).order_by("-at")[:limit]
    return [_line(*each) for each in intact(profile, rows)] if profile.has_memory else []


def line_for(profile: Profile, lookup: str) -> Line | None:
    row = one_matching(Conversation, profile=profile.id, lookup=lookup)
    # A damaged line starts afresh, in its own row.
    return _line(row, row.open_or_report(profile) or asdict(Talk())) if row else None


def save_line(profile: Profile, line: Line, *, is_new: bool = False) -> None:
    row = Conversation(id=line.id, profile=profile, lookup=line.lookup, agent_id=line.agent_id, at=line.at)
    row.seal(asdict(replace(line.talk, asks=line.talk.asks[-MOST_ASKS:])))
    row._state.adding = is_new  # or else Django tries an update first
    row.save()


def delete_line(access: Access, line_id: UUID) -> None:
    access.require_person()
    with access.locked() as profile:
        if not Conversation.objects.filter(profile=profile, id=line_id).delete()[0]:
            raise Missing(_("There is no such conversation."))
        record(Retracted.TRACES, profile, left={str(line_id): False})
        scrub_after_commit(profile)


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


def recent_focus(lines: list[Line]) -> list[str]:
    """What was asked about often enough this week. Only fresh asking keeps it, so new interests displace old ones."""
    rates = tuning()
    since = timezone.now() - timedelta(days=rates.focus_days)
    asks = [ask for line in lines for ask in line.talk.asks if datetime.fromisoformat(ask.at) >= since]
    phrases = {part for ask in asks for phrase in ask.asked + ask.problem for part in phrase.split()}
    counts = Counter(word for ask in asks for word in keywords(" , ".join(ask.asked + ask.problem)))
    often = [word for word, count in counts.most_common(MOST_PHRASES) if count >= rates.focus_requests]
    named = [min((phrase for phrase in phrases if word in keywords(phrase)), key=len, default=word) for word in often]
    topics = [
        topic for topic, count in Counter(ask.topic for ask in asks).most_common() if count >= rates.focus_requests
    ]
    return list(dict.fromkeys(named + [topic for topic in topics if topic]))


def expired_lines() -> QuerySet[Conversation]:
    return Conversation.objects.filter(at__lt=_oldest_kept())


def _oldest_kept() -> datetime:
    return timezone.now() - timedelta(days=tuning().line_days)


def _line(row: Conversation, payload: dict[str, Any]) -> Line:
    talk = Talk(**payload)
    return Line(replace(talk, asks=[Ask(**ask) for ask in payload["asks"]]), row.at, row.lookup, row.agent_id, row.id)
