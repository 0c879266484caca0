"""Rank a person's memories for a request, by meaning, keyword and topic."""

import math
from collections.abc import Iterator
from itertools import chain, islice

import numpy as np

from profiles.conf import tuning
from profiles.index.cache import Index
from profiles.index.opened import OpenMemory
from profiles.language.bearing import bearing, specific
from profiles.language.reader import Request

LIKELY = 0.5
STRICT = ("allergy", "diet")
MOST_STRICT = 3
MANY = 50


def relevant(index: Index, request: Request) -> Iterator[OpenMemory]:
    """Best first, down to the floor.

    The cosine alone misses what matters most: "I'm vegan" has little in common with a request for dinner.
    """
    rates = tuning()
    signals = index.signals(bearing().sought(request.vectors), request.keywords)
    related = (signals.topics * bearing().related(request.topics)).max(axis=1, initial=0)
    shared = np.minimum(signals.topics @ specific(request.topics), 1)
    scores = (
        signals.cosine
        - rates.multilingual_offset * ~signals.by_english
        + rates.keyword_weight * signals.keyword
        + rates.topic_weight * np.sqrt(related)
        + rates.constraint_weight * signals.constraint * (related + shared) / 2
    )
    above = np.flatnonzero(scores >= rates.relevance_floor)
    if not len(above):
        above = np.flatnonzero(scores >= _lower_floor(len(scores)))
    rows = above[np.argsort(-scores[above])]
    # Constraints within the request's own topic come first, allergies and diets before others: missing one costs most.
    constraints = rows[(signals.constraint[rows] * shared[rows]) >= LIKELY]
    strict = (row for row in constraints if signals.memories[row].content.attribute in STRICT)
    first = dict.fromkeys([*islice(strict, MOST_STRICT), *constraints[:1]])
    return (signals.memories[row] for row in chain(first, (row for row in rows if row not in first)))


def _lower_floor(held: int) -> float:
    """Each memory is one more chance of a stray. With few, a lower floor lets no more strays through."""
    rates = tuning()
    return rates.relevance_floor - rates.relevance_slack * max(1 - math.log(max(held, 1), MANY), 0)
