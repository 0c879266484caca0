"""Rank a person's memories for a request, by meaning, keyword and topic."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from profiles.conf import tuning
from profiles.index.cache import Index
from profiles.index.opened import OpenMemory
from profiles.index.table import Signals
from profiles.language.claims import names_medicine
from profiles.language.reader import Request
from profiles.language.request_map import request_map, specific

LIKELY = 0.5
MANY = 50
REACH = {"pregnancy": ("food", "health", "fitness"), "diet": ("food",)}
TIE = 0.03
"""Below the floor only the best memory is given, and those that score within this of it."""
OF_ANY_ALLERGY = frozenset(["health", "people", "self"])


@dataclass(frozen=True)
class Relevant:
    vital: list[OpenMemory]
    """Every allergy, diet, medicine and pregnancy that bears on the request."""
    others: list[OpenMemory]
    """Best first, down to the floor."""


def relevant(index: Index, requests: Sequence[Request]) -> Relevant:
    """Each memory scores by the reading of the request that suits it best."""
    scores: dict[OpenMemory, float] = {}
    vital: dict[OpenMemory, float] = {}
    for request in requests:
        signals = index.signals(request_map().sought(request.vectors), request.keywords)
        shared = np.minimum(signals.topics @ specific(request.topics), 1)
        own = _scores(signals, request, shared)
        floor, best = tuning().relevance_floor, own.max(initial=0)
        above = own >= (floor if best >= floor else max(_lower_floor(len(own)), best - TIE))
        for row in np.flatnonzero(signals.vital).tolist():
            memory = signals.memories[row]
            if above[row] or max(shared[row], *map(request.topics.__getitem__, _reach(memory))) >= LIKELY:
                vital[memory] = max(vital.get(memory, -1), own[row])
        # The likeliest other constraint within the request's own topic comes next: missing one costs most.
        constraints = np.flatnonzero(above & ~signals.vital & (signals.constraint * shared >= LIKELY))
        own[constraints[np.argsort(-own[constraints])[:1]]] += 1
        for row, score in zip(np.flatnonzero(above).tolist(), own[above].tolist(), strict=True):
            scores[signals.memories[row]] = max(scores.get(signals.memories[row], 0), score)
    others = sorted((memory for memory in scores if memory not in vital), key=scores.__getitem__, reverse=True)
    return Relevant(sorted(vital, key=vital.__getitem__, reverse=True), others)


def _reach(memory: OpenMemory) -> tuple[str, ...]:
    """The topics on which a constraint bears, besides its own. An allergy is to a food unless it is seen not to be."""
    content = memory.content
    if content.attribute == "allergy" and content.topics <= OF_ANY_ALLERGY and not names_medicine(memory.text):
        return "food", "health"
    return REACH.get(content.attribute or "", ("health",))


def _scores(signals: Signals, request: Request, shared: np.ndarray) -> np.ndarray:
    """The cosine alone misses what matters most: "I'm vegan" has little in common with a request for dinner."""
    rates = tuning()
    related = (signals.topics * request_map().related(request.topics)).max(axis=1, initial=0)
    scores: np.ndarray = (
        signals.cosine
        - rates.multilingual_offset * ~signals.by_english
        + rates.keyword_weight * signals.keyword
        + rates.topic_weight * np.sqrt(related)
        + rates.constraint_weight * signals.constraint * (related + shared) / 2
        - rates.sensitive_margin * signals.sensitive * (1 - shared)
    )
    return scores


def _lower_floor(held: int) -> float:
    """Each memory is one more chance of a stray. With few, a lower floor lets no more strays through."""
    rates = tuning()
    return rates.relevance_floor - rates.relevance_slack * max(1 - math.log(max(held, 1), MANY), 0)
