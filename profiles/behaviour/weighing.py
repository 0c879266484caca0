"""How sure a run of votes makes us. It must ride out stray events, and still follow a change of mind.

With the default figures, a settled habit survives two strays in a row, is withdrawn at the third, and is replaced at
the fifth. Five agreeing events apply a new habit, but after a long run of random ones it takes well over five.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from profiles.conf import tuning

COIN = 0.5


class Ballot(NamedTuple):
    timestamp: float
    value: str
    counts: bool
    """False for a choice that failed."""

    def is_for(self, value: str) -> bool:
        return self.counts and self.value == value


@dataclass(frozen=True)
class Lead:
    value: str
    confidence: float


def weigh(ballots: Sequence[Ballot]) -> Lead:
    """The likeliest habit, from ballots given oldest first. While it is in doubt, that caps its confidence."""
    rates = tuning()
    chances = _chances(ballots)
    value = max(chances, key=chances.__getitem__)
    confidence = least = rates.pattern_confidence - rates.pattern_events * rates.evidence_step
    for ballot in ballots:
        step = rates.evidence_step if ballot.is_for(value) else -rates.dissent_step
        confidence = min(max(confidence + step, least), rates.most_confidence)
    if chances[value] < rates.habit_chance:
        confidence = min(confidence, max(chances[value], least))
    return Lead(value, confidence)


def _chances(ballots: Sequence[Ballot]) -> dict[str, float]:
    """For each value, the chance that it is the habit now: the forward pass of a hidden Markov model.

    The odds are against having no habit, since someone who tosses a coin has streaks too.
    """
    rates = tuning()
    odds = {ballot.value: 1.0 for ballot in ballots}
    for ballot in ballots:
        afresh = rates.habit_rethinking * sum(odds.values()) / len(odds)
        for value, before in odds.items():
            likelihood = rates.habit_keeping if ballot.is_for(value) else 1 - rates.habit_keeping
            odds[value] = (before * (1 - rates.habit_rethinking) + afresh) * likelihood / COIN
    total = 1 + sum(odds.values())
    return {value: each / total for value, each in odds.items()}
