"""What sort of memory bears on a request, though it may share no word and no topic with it.

Learnt from pairs such as a bad knee and a request for a workout. `make heads` refits it.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from profiles.language.encoding.encoder import Vectors
from profiles.language.heads import load
from profiles.language.labels import TOPICS

GENERAL_TOPICS = ("science", "self", "answers")
"""Sharing one of these says nothing: a taste for astronomy has no bearing on a sum."""


@dataclass(frozen=True, eq=False)
class RequestMap:
    multilingual: np.ndarray
    english: np.ndarray
    topics: np.ndarray
    """From a request's topic, by row, to a memory's."""

    def sought(self, request: Vectors) -> Vectors:
        """The request's vectors, moved towards the memories that such a request needs."""
        pairs = ((request.multilingual, self.multilingual), (request.english, self.english))
        return Vectors(*(None if vector is None else vector + vector @ shift for vector, shift in pairs))

    def related(self, chances: dict[str, float]) -> np.ndarray:
        related: np.ndarray = np.minimum(specific(chances) @ self.topics, 1)
        return related


def specific(chances: dict[str, float]) -> np.ndarray:
    return np.array([0 if topic in GENERAL_TOPICS else chances[topic] for topic in TOPICS], np.float32)


@cache
def request_map() -> RequestMap:
    return RequestMap(**load("request_map"))
