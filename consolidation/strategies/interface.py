from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from uuid import UUID

from profiles.index.opened import OpenMemory
from profiles.models import Profile, Reason


class Outcome(StrEnum):
    MERGED = "merged"
    REPLACED = "replaced"
    """The first memory takes the place of the others."""
    SUMMARISED = "summarised"
    ASKED = "asked"
    """The person is asked whether the first contradicts the second."""


@dataclass(frozen=True)
class Survey:
    profile: Profile
    memories: list[OpenMemory]
    """The active ones, oldest first."""
    changed: frozenset[UUID]
    """What was written since the last run. The rest has been looked at already."""


@dataclass(frozen=True)
class Group:
    outcome: Outcome
    memories: tuple[OpenMemory, ...]
    reason: Reason = Reason.STRATEGY
    chance: float | None = None
    """The judge's, if the proposal rests on it."""

    def __post_init__(self) -> None:
        if len({memory.id for memory in self.memories}) < max(len(self.memories), 2):
            raise ValueError("a group is two or more different memories")

    @property
    def displaced(self) -> tuple[OpenMemory, ...]:
        return {Outcome.MERGED: self.memories, Outcome.REPLACED: self.memories[1:]}.get(self.outcome, ())


Strategy = Callable[[Survey], Iterable[Group]]
