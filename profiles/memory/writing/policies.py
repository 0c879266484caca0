"""How two values of one key, of the same rank, are settled."""

from dataclasses import dataclass

from django.conf import settings

from profiles.index.opened import OpenMemory
from profiles.tuning import Policy


@dataclass(frozen=True)
class Terms:
    policy: Policy | None = None
    """None for the category's own."""
    strength_is_given: bool = False

    def strength(self, old: OpenMemory, new: OpenMemory) -> float | None:
        """For the same value, written again with a strength. None when it was simply said again."""
        if not self.strength_is_given or new.rank < old.rank:
            return None
        return {
            Policy.KEEP_LATEST: new.base_strength,
            Policy.KEEP_STRONGER: max(old.strength, new.base_strength),
            Policy.MERGE: (old.strength + new.base_strength) / 2,
        }[self._policy(new)]

    def keeps(self, old: OpenMemory, new: OpenMemory) -> bool:
        """Whether the old value survives a different one. A tie goes to the newer."""
        by_strength = self._policy(new) != Policy.KEEP_LATEST
        return by_strength and old.is_active and old.rank == new.rank and old.strength > new.strength

    def _policy(self, memory: OpenMemory) -> Policy:
        if not (setting := memory.content.setting):
            return Policy.KEEP_LATEST
        policy: Policy = self.policy or settings.PREFSITE_CONFLICT_POLICIES.get(setting.category, Policy.KEEP_LATEST)
        return policy


USUAL_TERMS = Terms()
