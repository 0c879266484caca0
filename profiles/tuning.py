"""Every threshold and rate. PREFSITE_TUNING overrides any of them."""

from dataclasses import dataclass, fields
from enum import StrEnum


class Policy(StrEnum):
    """For two values of one key."""

    KEEP_LATEST = "keep_latest"
    KEEP_STRONGER = "keep_stronger"
    MERGE = "merge"


@dataclass(frozen=True)
class Tuning:
    # The least chance, as the reader or the topic head gives it, at which each label applies.
    lasting_chance: float = 0.65
    sensitive_chance: float = 0.35
    topic_chance: float = 0.3

    # The least chance, as the judge gives it, at which a memory is replaced, is asked about, or is said again.
    ending_chance: float = 0.86
    doubt_chance: float = 0.5
    same_chance: float = 0.5

    # The least chance of being on a named subject at which words are barred, and at which they are forgotten.
    barring_chance: float = 0.45
    forgetting_chance: float = 0.5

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
    high_strength: float = 0.7
    medium_strength: float = 0.4
    # A keyed preference loses this share of its strength a day, in a straight line, and fades below the floor.
    daily_fading: float = 0.01
    faded_strength: float = 0.1

    # Consolidation.
    redundancy_similarity: float = 0.6
    conflict_similarity: float = 0.45
    summary_size: int = 5
    consolidation_batch: int = 50
    consolidate_from: int = 10
    consolidate_at_once_from: int = 1000

    # Quality: the weight of each part of a memory's score, and what is listed as a fault.
    accuracy_weight: float = 0.30
    completeness_weight: float = 0.20
    consistency_weight: float = 0.20
    timeliness_weight: float = 0.15
    relevance_weight: float = 0.15
    outdated_days: int = 180
    low_confidence: float = 0.4

    # Conversations' lines, and the recent focus.
    line_days: int = 90
    focus_requests: int = 3
    focus_days: int = 7

    # Questions.
    recurrences_to_ask: int = 2
    review_uses: int = 5
    review_age_days: int = 90
    questions_a_week: int = 5
    forgetting_days: int = 7
    later_days: int = 7
    newcomer_conversations: int = 3

    # Rules, scenes and feedback.
    rule_topic_similarity: float = 0.3
    rule_occurrences: int = 3
    scene_margin: float = 0.12
    feedback_step: float = 0.15
    weak_feedback_share: float = 0.5
    companion_feedback_share: float = 0.3

    # Behaviour. What is inferred is applied from `applied_confidence`.
    pattern_events: int = 3
    pattern_confidence: float = 0.7
    applied_confidence: float = 0.8
    # What an event that disagrees takes off, and how many of the latest events are weighed.
    dissent_step: float = 0.0125
    most_ballots: int = 60
    # The chances that an event keeps to a habit, and that the habit is chosen afresh before it.
    habit_keeping: float = 0.75
    habit_rethinking: float = 0.04
    # The least chance, given the events, at which a value is taken to be the habit.
    habit_chance: float = 0.7
    pattern_idle_days: int = 7
    pattern_weekly_decay: float = 0.1
    pattern_floor: float = 0.1
    most_patterns: int = 1000
    most_corrections: int = 5000
    liked_strength: float = 0.7
    disliked_strength: float = 0.3
    fewest_voters: int = 5

    # Relevance is the cosine plus these, each times a figure from 0 to 1.
    topic_weight: float = 0.12
    keyword_weight: float = 0.12
    constraint_weight: float = 0.06
    relevance_floor: float = 0.225
    # How much lower the floor is for a person with one memory. The slack is gone at fifty.
    relevance_slack: float = 0.115
    # The multilingual encoder finds unrelated texts more alike than the English one does, by about this much.
    multilingual_offset: float = 0.08

    # How much more a sensitive memory or note needs, unless it is a constraint on the request's topic.
    sensitive_margin: float = 0.06
    # The least score of a note for a request about the past, and for any other.
    recollection_floor: float = 0.2
    note_floor: float = 0.55

    # How long the daily upkeep leaves each.
    access_log_days: int = 180
    event_days: int = 365
    finished_job_days: int = 7

    most_memories: int = 20_000
    most_notes: int = 50_000
    most_evidence: int = 20
    clauses_at_once: int = 200
    index_megabytes: int = 256

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if type(value) not in (int, field.type) or value < 0:
                raise ValueError(f"{field.name} takes a {'whole ' * (field.type is int)}number, 0 or more")
