"""Which of two memories counts for more. Recall, the profile and the keys all go by this order."""

from collections.abc import Iterable

from profiles.index.opened import OpenMemory
from profiles.models import Rank

GROUNDS = ("pinned", "source", "scene", "source", "confidence", "recency")


def by_precedence(memories: Iterable[OpenMemory]) -> list[OpenMemory]:
    return sorted(memories, key=_standing, reverse=True)


def ground(winner: OpenMemory, loser: OpenMemory) -> str:
    """The first difference between the two."""
    differences = zip(GROUNDS, _standing(winner), _standing(loser), strict=True)
    return next((name for name, one, other in differences if one != other), "recency")


def _standing(memory: OpenMemory) -> tuple[object, ...]:
    """In the order of GROUNDS. A rule whose condition holds is as close a fit as a memory of this scene."""
    content = memory.content
    fit = bool(content.scenes) + bool(content.rule and content.rule.is_conditional)
    return content.pinned, memory.rank > Rank.INFERRED, fit, memory.rank, memory.confidence, memory.said_at
