"""The one cache of a process, for the indexes and notebooks of recent people.

Someone with over 7,000 memories takes more room than is counted: up to 240 MB.
"""

import threading
from functools import cache
from typing import Protocol, TypeVar, cast
from uuid import UUID
from weakref import WeakValueDictionary

from cachetools import TTLCache

from profiles.conf import tuning
from profiles.models import Profile

IDLE_SECONDS = 15 * 60
LARGEST_SHARE = 1 / 3
"""Nothing counts for more of the budget, so one person's index and notebook never push all others out."""


class Shelved(Protocol):
    @property
    def size(self) -> int:
        """Roughly, in bytes."""

    def catch_up(self, profile: Profile) -> None: ...


Item = TypeVar("Item", bound=Shelved)
Place = tuple[type, UUID, int]

_lock = threading.Lock()
_in_use: WeakValueDictionary[Place, Shelved] = WeakValueDictionary()
"""Finds also what has left the cache while an operation holds it, so that no write has to load it again."""


@cache
def _recent() -> TTLCache[Place, Shelved]:
    budget = tuning().index_megabytes * 2**20
    return TTLCache(budget, IDLE_SECONDS, getsizeof=lambda item: min(item.size, int(budget * LARGEST_SHARE)))


def fetch(kind: type[Item], profile: Profile) -> Item:
    """At least as new as `profile`, which each request reads afresh: so no process serves what was deleted."""
    place = (kind, profile.id, profile.generation)
    with _lock:
        if (item := _in_use.get(place)) is None:
            item = _in_use[place] = kind()
    item.catch_up(profile)
    with _lock:
        if _in_use.get(place) is item:  # unless it was dropped meanwhile
            _recent()[place] = item  # each time, for its new size and a new lease of life
    return cast(Item, item)


def drop(kind: type, profile: Profile) -> None:
    place = (kind, profile.id, profile.generation)
    with _lock:
        _recent().pop(place, None)
        _in_use.pop(place, None)
