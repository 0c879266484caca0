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
    # Reading
    lasting_chance: float = 0.65  # from which the reader keeps a statement
    sensitive_chance: float = 0.35  # from which it is sensitive
    topic_chance: float = 0.3  # from which a text has a topic

    # The judge
    ending_chance: float = 0.86  # from which a memory is replaced
    doubt_chance: float = 0.5  # from which the person is asked
    same_chance: float = 0.5  # from which two memories are merged

    # Subjects
    barring_chance: float = 0.45  # of being on a subject, from which words are kept out
    forgetting_chance: float = 0.5  # from which they are forgotten
    forgetting_days: int = 7  # the wait before a spoken "forget that" deletes

    # Confidence
    imported_confidence: float = 0.95  # at the start, of an import
    stated_confidence: float = 0.9  # of what the person said
    implied_confidence: float = 0.7  # of an LLM's inference
    agent_confidence: float = 0.6  # of an agent's note
    tool_confidence: float = 0.5  # of a tool's output
    evidence_step: float = 0.05  # added by evidence from another conversation or agent
    most_from_evidence: float = 0.2  # the most that evidence adds
    most_confidence: float = 0.99  # the most that it leads to
    most_agent_confidence: float = 0.9  # the most that an agent may claim
    observed_confidence: float = 0.5  # at or below this, a memory is only observed

    # Strength
    starting_strength: float = 0.8  # of a new preference
    strength_step: float = 0.1  # added when it is said again
    high_strength: float = 0.7  # from which GET /stats counts it as high
    medium_strength: float = 0.4  # from which it counts it as medium
    daily_fading: float = 0.01  # the share that is lost for each unused day, in a straight line
    faded_strength: float = 0.1  # below which it has faded

    # Consolidation
    redundancy_similarity: float = 0.6  # from which a run looks for a duplicate
    conflict_similarity: float = 0.45  # from which it looks for a conflict
    summary_size: int = 5  # memories in one summary
    consolidation_batch: int = 50  # memories compared, and groups committed, at a time
    consolidate_from: int = 10  # active memories needed for a nightly run
    consolidate_at_once_from: int = 1000  # active memories that start a run at once

    # Quality
    accuracy_weight: float = 0.30  # each is the weight of one part of a memory's score
    completeness_weight: float = 0.20
    consistency_weight: float = 0.20
    timeliness_weight: float = 0.15
    relevance_weight: float = 0.15
    outdated_days: int = 180  # unconfirmed for this long, a memory is listed as outdated
    low_confidence: float = 0.4  # below this, it is listed as a fault

    # Questions
    recurrences_to_ask: int = 2  # of an observed memory, before the person is asked
    review_uses: int = 5  # recent uses that make an old memory worth a review
    review_age_days: int = 90  # the age from which it is reviewed
    questions_a_week: int = 5  # the most that consolidation brings due
    later_days: int = 7  # how long "later" puts a question off
    newcomer_conversations: int = 3  # in which a newcomer is asked about style

    # Rules and scenes
    rule_topic_similarity: float = 0.3  # from which a request is on a rule's topic
    rule_occurrences: int = 3  # follow-ups needed to propose a rule
    scene_margin: float = 0.12  # the lead that a guessed scene needs

    # Feedback
    feedback_step: float = 0.15  # confidence lost by unhelpful feedback
    weak_feedback_share: float = 0.5  # the share of that for implied feedback
    companion_feedback_share: float = 0.3  # the share for memories that are usually given alongside

    # Habits
    pattern_events: int = 3  # agreeing events that start a habit
    pattern_confidence: float = 0.7  # its confidence then
    applied_confidence: float = 0.8  # from which an inference is applied
    dissent_step: float = 0.0125  # lost for an event that disagrees
    most_ballots: int = 60  # how many of the latest events are weighed
    habit_keeping: float = 0.75  # the assumed chance that an event keeps to a habit
    habit_rethinking: float = 0.04  # the assumed chance that the habit is chosen afresh before an event
    habit_chance: float = 0.7  # the chance, given the events, that the likeliest habit needs
    pattern_idle_days: int = 7  # without events, before it decays
    pattern_weekly_decay: float = 0.1  # the share that it then loses each week
    pattern_floor: float = 0.1  # below which it is deleted
    liked_strength: float = 0.7  # of a vote for a feature
    disliked_strength: float = 0.3  # of a vote against
    fewest_voters: int = 5  # before the admin shows a total

    # Relevance
    topic_weight: float = 0.12  # the most that a related topic adds to the cosine
    keyword_weight: float = 0.12  # the most that shared keywords add
    constraint_weight: float = 0.06  # the most that being an allergy, a diet or the like adds
    relevance_floor: float = 0.225  # the least relevance that is given
    relevance_slack: float = 0.115  # how much lower that is with one memory. It is gone at fifty
    multilingual_offset: float = 0.08  # how much more alike the multilingual encoder finds unrelated texts
    sensitive_margin: float = 0.06  # the extra that something sensitive needs, unless it is on the request's topic
    recollection_floor: float = 0.2  # the least score of a note, for a question about the past
    note_floor: float = 0.55  # the same, for any other request
    focus_requests: int = 3  # mentions that make a recent focus
    focus_days: int = 7  # within this many days

    # Keeping
    line_days: int = 90  # how long the daily upkeep leaves a conversation's line
    access_log_days: int = 180
    event_days: int = 365
    finished_job_days: int = 7

    # Sizes
    most_memories: int = 20_000  # for one person. More are refused
    most_notes: int = 50_000  # for one person. The oldest go
    most_patterns: int = 1000  # for one person. The stalest goes
    most_corrections: int = 5000  # for one person. The latest stay
    most_evidence: int = 20  # quotes kept for one memory
    clauses_at_once: int = 200  # new clauses learnt in a request. More become a job
    index_megabytes: int = 256  # the cache of opened memories and notes, in each process

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if type(value) not in (int, field.type) or value < 0:
                raise ValueError(f"{field.name} takes a {'whole ' * (field.type is int)}number, 0 or more")
