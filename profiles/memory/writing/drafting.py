"""Turn a statement into a memory that is not yet stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any
from uuid import uuid4

from django.utils import timezone

from profiles.access.reach import Access
from profiles.conf import tuning
from profiles.index.opened import Content, Kind, OpenMemory, Quote
from profiles.language.claims import UNIVERSAL, attribute_of
from profiles.language.labels import Section
from profiles.language.reader import Statement
from profiles.models import Rank, Source, Status

PREFERENCE_SECTIONS = (Section.STYLE, Section.TECH)


@dataclass(frozen=True)
class Origin:
    """Who said it, when and where."""

    source: Source
    said_at: datetime | None = None
    occasion: str = field(default_factory=lambda: uuid4().hex)
    scenes: frozenset[str] = frozenset()
    confidence: float | None = None
    is_inferred: bool = False


def draft(access: Access, statement: Statement, origin: Origin, **content: Any) -> OpenMemory:
    rates, now = tuning(), timezone.now()
    said_at = min(origin.said_at or now, now)
    confidence = _confidence(origin)
    agent = access.agent
    return OpenMemory(
        content=describe(
            statement, scenes=origin.scenes, heard_by=frozenset([str(agent.id)] if agent else []), **content
        ),
        vectors=statement.vectors,
        evidence=(
            Quote(
                statement.quote,
                said_at,
                origin.source,
                origin.occasion,
                agent.id if agent else None,
                agent.name if agent else None,
            ),
        ),
        source=origin.source,
        rank=Rank.SET if origin.source == Source.PERSON else Rank.INFERRED if origin.is_inferred else Rank.STATED,
        status=Status.ACTIVE if confidence > rates.observed_confidence else Status.OBSERVED,
        base_confidence=confidence,
        base_strength=rates.starting_strength,
        said_at=said_at,
        renewed_at=said_at,
    )


def describe(statement: Statement, **content: Any) -> Content:
    setting = statement.setting
    attribute = setting.name if setting else attribute_of(statement.reading)
    attribute = None if statement.rule else attribute
    is_preference = setting or attribute == "likes" or statement.section in PREFERENCE_SECTIONS
    described: dict[str, Any] = {
        "text": statement.text,
        "rule": statement.rule,
        "kind": Kind.RULE if statement.rule else Kind.PREFERENCE if is_preference else Kind.FACT,
        "section": statement.section,
        "topics": statement.topics,
        "setting": setting,
        "attribute": attribute,
        "correction": "fix" in statement.reading.flags,
        "sealed_reading": statement.reading,
        "sensitive": statement.sensitive,
    }
    return Content(**described | content)


def copies(evidence: Sequence[Quote]) -> tuple[Quote, ...]:
    """A piece of evidence belongs to one memory."""
    return tuple(replace(quote, id=uuid4()) for quote in evidence)


def scenes_for(statement: Statement | Content, scene: str | None) -> frozenset[str]:
    """What is said in a scene stays there, except who the person is and what they are allergic to."""
    is_everywhere = statement.reading.attribute in UNIVERSAL or (statement.rule and statement.rule.is_taboo)
    return frozenset([scene] if scene and not is_everywhere else [])


def _confidence(origin: Origin) -> float:
    rates = tuning()
    usual = {
        Source.PERSON: 1.0,
        Source.IMPORT: rates.imported_confidence,
        Source.SPEECH: rates.stated_confidence,
        Source.AGENT: rates.agent_confidence,
        Source.TOOL: rates.tool_confidence,
    }[origin.source]
    if origin.confidence is None:
        return usual
    is_agents = origin.source in (Source.AGENT, Source.TOOL)
    return min(origin.confidence, rates.most_agent_confidence if is_agents else rates.most_confidence)
