"""Every threshold and rate. PREFSITE_TUNING overrides any of them."""

from dataclasses import dataclass, fields


@dataclass(frozen=True)
class Tuning:
    # The least chance, as a head gives it, at which each label applies.
    lasting_chance: float = 0.5
    sensitive_chance: float = 0.35
    topic_chance: float = 0.3

    # Confidence at the start, by source.
    imported_confidence: float = 0.95
    stated_confidence: float = 0.9
    implied_confidence: float = 0.7
    agent_confidence: float = 0.6
    tool_confidence: float = 0.5
    # What each further independent piece of evidence adds, and how far that goes.
    evidence_step: float = 0.05
    most_from_evidence: float = 0.2
    most_confidence: float = 0.99
    most_agent_confidence: float = 0.9
    # At this confidence or less, a memory is only observed.
    observed_confidence: float = 0.5

    starting_strength: float = 0.8
    strength_step: float = 0.1

    # Relevance is the cosine plus these, each times a figure from 0 to 1.
    topic_weight: float = 0.3
    keyword_weight: float = 0.25
    constraint_weight: float = 0.15
    relevance_floor: float = 0.33
    # The multilingual encoder finds unrelated texts more alike than the English one does, by about this much.
    multilingual_offset: float = 0.08

    most_memories: int = 20_000
    most_evidence: int = 20
    clauses_at_once: int = 200
    index_megabytes: int = 128

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if type(value) not in (int, field.type) or value < 0:
                raise ValueError(f"{field.name} takes a {'whole ' * (field.type is int)}number, 0 or more")
