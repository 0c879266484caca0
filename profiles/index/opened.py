"""A memory in the clear: the form that operations pass around."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from typing import Any
from uuid import UUID, uuid4

from django.utils import timezone

from profiles.conf import tuning
from profiles.language.claims import Claim, analyse
from profiles.language.encoding.encoder import Vectors
from profiles.language.keys import Setting
from profiles.language.labels import Section
from profiles.models import Rank, Source, Status

CURRENT = (Status.ACTIVE, Status.OBSERVED, Status.PAUSED)
"""The statuses that are not history."""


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
    attribute: str | None = None
    correction: bool = False
    scenes: frozenset[str] = frozenset()
    pinned: bool = False
    sensitive: bool = False
    sharing: Sharing = Sharing.HEARD
    heard_by: frozenset[str] = frozenset()
    metadata: dict[str, Any] = field(default_factory=dict)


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
    status: Status = Status.ACTIVE
    corroborations: int = 0
    successor_id: UUID | None = None
    revision: int = 1
    expires_at: datetime | None = None
    id: UUID = field(default_factory=uuid4)
    created_at: datetime = field(default_factory=timezone.now)
    updated_at: datetime = field(default_factory=timezone.now)

    @property
    def text(self) -> str:
        return self.content.text

    @property
    def status_now(self) -> Status:
        """Its status, without waiting for a job to notice the date."""
        has_expired = self.expires_at is not None and self.expires_at <= timezone.now()
        return Status.FADED if has_expired and self.status == Status.ACTIVE else self.status

    @property
    def is_active(self) -> bool:
        return self.status_now == Status.ACTIVE

    @property
    def is_current(self) -> bool:
        return self.status_now in CURRENT

    @property
    def confidence(self) -> float:
        rates = tuning()
        ceiling = rates.most_agent_confidence if self.source in (Source.AGENT, Source.TOOL) else rates.most_confidence
        gained = min(self.corroborations * rates.evidence_step, rates.most_from_evidence)
        return round(max(self.base_confidence, min(self.base_confidence + gained, ceiling)), 4)

    @property
    def strength(self) -> float:
        return round(self.base_strength, 4)

    @cached_property
    def claim(self) -> Claim:
        content = self.content
        return analyse(content.text, topics=content.topics, setting=content.setting, correction=content.correction)

    def saying(self, **changes: Any) -> "OpenMemory":
        """A copy with these parts of its content changed."""
        return replace(self, content=replace(self.content, **changes))
