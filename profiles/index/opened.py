"""A memory in the clear: the form that operations pass around."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from enum import StrEnum
from functools import cached_property
from typing import Any
from uuid import UUID, uuid4

from django.utils import timezone

from profiles.conf import reader, tuning
from profiles.index.decay import Decay, linear, parse_decay
from profiles.language.claims import Claim, claim_of, names_medicine
from profiles.language.encoding.encoder import Vectors
from profiles.language.keys import Setting
from profiles.language.labels import Section
from profiles.language.reading import Reading, Subject
from profiles.language.rules import Rule
from profiles.language.terms import keywords
from profiles.models import Rank, Source, Status

CURRENT = (Status.ACTIVE, Status.OBSERVED, Status.PAUSED)
"""The statuses that are not history."""
VITAL = ("allergy", "diet", "pregnancy")


class Kind(StrEnum):
    FACT = "fact"
    PREFERENCE = "preference"
    RULE = "rule"


class Sharing(StrEnum):
    """Which agents get a sensitive memory."""

    HEARD = "heard"
    ALL = "all"
    NONE = "none"


@dataclass(frozen=True)
class Content:
    """All that is sealed. The names of these fields are part of the stored format."""

    text: str
    kind: Kind
    section: Section
    topics: frozenset[str]
    setting: Setting | None = None
    rule: Rule | None = None
    attribute: str | None = None
    correction: bool = False
    scenes: frozenset[str] = frozenset()
    pinned: bool = False
    awaits_answer: bool = False
    """It stays observed, however much evidence comes, until the person agrees."""
    was_hidden: bool = False
    """It is history or has faded, and has words that were paused, only observed or taken back: no agent gets it."""
    sensitive: bool = False
    sharing: Sharing = Sharing.HEARD
    heard_by: frozenset[str] = frozenset()
    metadata: dict[str, Any] = field(default_factory=dict)
    wording_share: str = ""
    """Its part of a language model's wording. See `profiles.memory.reading.wordings`."""
    cut_from: str = ""
    """The id of the memory of which this is what still holds."""
    restates: bool = False
    """It is history from the start: other words for its successor, kept so that the person can take them apart."""
    sealed_reading: Reading | None = None
    """None in what an earlier release stored, until a job has read it."""
    chosen_subject: Subject | None = None
    """Whom it is about, once the person has renamed them or joined them with another."""

    @cached_property
    def reading(self) -> Reading:
        return self.sealed_reading or reader().reading(self.text)

    @property
    def sensitivity(self) -> str | None:
        return self.sealed_reading.sensitivity or None if self.sensitive and self.sealed_reading else None

    @property
    def kinds(self) -> list[str]:
        """Of sensitivity, as far as they are known."""
        return [self.sensitivity] if self.sensitivity else []

    @property
    def is_constraint(self) -> bool:
        """A diet, an allergy or the like, which an answer on its topic must respect. One not yet read may be."""
        reading = self.sealed_reading
        return not reading or "must" in reading.flags or reading.attribute in VITAL

    @property
    def is_vital(self) -> bool:
        """An allergy, a diet, a pregnancy, or a medicine or illness that an answer must respect."""
        reading = self.sealed_reading
        is_medical = reading and "must" in reading.flags and reading.sensitivity in ("health", "pregnancy")
        is_over = reading and {"past", "ended"} & {*reading.flags}
        return bool(self.attribute in VITAL or is_medical or names_medicine(self.text)) and not is_over

    @cached_property
    def keywords(self) -> frozenset[str]:
        return keywords(f"{self.text} {self.chosen_subject.name}" if self.chosen_subject else self.text)

    @cached_property
    def claim(self) -> Claim:
        rule = self.rule
        return claim_of(
            rule.instruction if rule else self.text,
            self.reading,
            topics=self.topics,
            setting=self.setting,
            correction=self.correction,
            condition=(rule.intents, rule.topic.casefold(), rule.min_turns) if rule and rule.is_conditional else (),
        )


@dataclass(frozen=True)
class Quote:
    """A piece of evidence."""

    quote: str
    said_at: datetime
    source: Source
    occasion: str
    agent_id: UUID | None = None
    agent_name: str | None = None
    id: UUID = field(default_factory=uuid4)


@dataclass(frozen=True)
class SaidIn:
    """The turn around a draft, which the judge reads with it."""

    turn: str
    suspects: frozenset[UUID] = frozenset()
    """The memories that the turn seems to end."""
    is_only_news: bool = False
    """The reader found nothing lasting in these words, so they are kept only if they end or doubt a memory."""


@dataclass(frozen=True, eq=False)
class OpenMemory:
    content: Content
    vectors: Vectors
    evidence: tuple[Quote, ...]
    source: Source
    rank: Rank
    base_confidence: float
    base_strength: float
    said_at: datetime
    renewed_at: datetime
    status: Status = Status.ACTIVE
    corroborations: int = 0
    successor_id: UUID | None = None
    summary: UUID | None = None
    revision: int = 1
    expires_at: datetime | None = None
    id: UUID = field(default_factory=uuid4)
    created_at: datetime = field(default_factory=timezone.now)
    updated_at: datetime = field(default_factory=timezone.now)
    subject: Subject | None = None
    """Only in what a caller is shown: whom it is about, by all that this caller may see. It is never stored."""
    ended_at: datetime | None = None
    """Only in what a caller is shown: when what replaced it was said."""
    said_in: SaidIn | None = None
    """Only in a draft."""
    may_be_resent: bool = False
    """Only in a draft: it is from the history before the last turn."""
    is_asked_for: bool = False
    """Only in a draft: the person has just asked for it to be remembered, which lifts a deletion."""
    cuts: frozenset[str] = frozenset()
    """Only in a draft: the other ways in which its words could have been cut from their turn."""

    @property
    def text(self) -> str:
        return self.content.text

    @property
    def keywords(self) -> frozenset[str]:
        return self.content.keywords

    @property
    def facets(self) -> frozenset[str]:
        return self.content.topics | self.content.reading.facets

    @property
    def status_now(self) -> Status:
        """Its status, without waiting for a job to notice the date."""
        if self.status != Status.ACTIVE:
            return self.status
        has_expired = self.expires_at is not None and self.expires_at <= timezone.now()
        is_weak = self.decay is not None and self.strength < min(tuning().faded_strength, self.base_strength)
        return Status.FADED if has_expired or is_weak else self.status

    @property
    def valid_from(self) -> datetime:
        return min([self.said_at, *(quote.said_at for quote in self.evidence)])

    @property
    def valid_until(self) -> datetime | None:
        """None while no end is known."""
        gone_at = self.updated_at if self.status_now == Status.FADED else None
        return min(filter(None, (self.ended_at, self.expires_at)), default=gone_at)

    @cached_property
    def decay(self) -> Decay | None:
        """Only keys and rules fade, and not if the person said, set or pinned them."""
        if self.rank == Rank.SET or self.content.pinned or self.is_their_word:
            return None
        if self.content.rule:
            return parse_decay(self.content.rule.decay)
        return linear(1 / tuning().daily_fading) if self.content.setting and tuning().daily_fading else None

    @property
    def freshness(self) -> float:
        """The share that fading has left."""
        return self.decay(max((timezone.now() - self.renewed_at) / timedelta(days=1), 0)) if self.decay else 1

    @property
    def is_their_word(self) -> bool:
        return self.source == Source.SPEECH and self.rank == Rank.STATED

    @property
    def is_active(self) -> bool:
        return self.status_now == Status.ACTIVE

    @property
    def is_current(self) -> bool:
        return self.status_now in CURRENT

    @property
    def is_binding(self) -> bool:
        """Pinned, or a taboo: it comes first, and survives any budget."""
        return self.content.pinned or bool(self.content.rule and self.content.rule.is_taboo)

    @property
    def most_confidence(self) -> float:
        return (
            tuning().most_agent_confidence if self.source in (Source.AGENT, Source.TOOL) else tuning().most_confidence
        )

    @property
    def confidence(self) -> float:
        rates = tuning()
        gained = min(self.corroborations * rates.evidence_step, rates.most_from_evidence)
        confidence = max(self.base_confidence, min(self.base_confidence + gained, self.most_confidence))
        return round(confidence * (self.freshness if self.content.rule else 1), 4)

    @property
    def strength(self) -> float:
        return round(self.base_strength * self.freshness, 4)

    @property
    def claim(self) -> Claim:
        return self.content.claim

    def is_earlier_wording_of(self, other: "OpenMemory") -> bool:
        """An edit leaves the old words as a copy, which was created when the memory was."""
        return self.successor_id == other.id and self.created_at == other.created_at and self.revision < other.revision

    def saying(self, **changes: Any) -> "OpenMemory":
        """A copy with these parts of its content changed."""
        return replace(self, content=replace(self.content, **changes))
