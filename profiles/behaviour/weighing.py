"""How sure a run of votes makes us. It must ride out stray events, and still follow a change of mind."""

from collections import Counter
from collections.abc import Sequence

from profiles.conf import tuning

RECENT = 9
DISSENT = 0.5
"""How much of one agreeing event a disagreeing one undoes."""
STEADY = 0.69
"""About halfway between someone who tosses a coin and someone who keeps a habit four times in five."""


def leader(values: Sequence[str]) -> str:
    """The commonest of the recent ones, given oldest first. In a tie, the commonest of all."""
    recent = Counter(values[-RECENT:])
    return max(recent, key=lambda value: (recent[value], values.count(value)))


def confidence_in(value: str, votes: Sequence[str | None]) -> float:
    """None is a vote for nothing."""
    rates = tuning()
    least = rates.pattern_confidence - rates.pattern_events * rates.evidence_step
    confidence = least
    for vote in votes:
        step = rates.evidence_step * (1 if vote == value else -DISSENT)
        confidence = min(max(confidence + step, least), rates.most_confidence)
    steadiness = _steadiness(value, votes)
    return confidence if steadiness >= STEADY else min(confidence, max(steadiness, least))


def _steadiness(value: str, votes: Sequence[str | None]) -> float:
    """The share of the votes that this habit explains, with at most one other before it.

    Someone with no habit has streaks too, and only this tells them from someone who changed their mind.
    """
    before: Counter[str] = Counter()
    explained = after = votes.count(value)
    for vote in filter(None, votes):
        before[vote] += 1
        after -= vote == value
        explained = max(explained, max(before.values()) + after - 1)  # the change itself costs one
    return explained / len(votes)
