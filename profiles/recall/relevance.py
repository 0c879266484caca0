"""Rank a person's memories for a request, by meaning, keyword and topic."""

from collections.abc import Iterator

import numpy as np

from profiles.conf import tuning
from profiles.index.cache import Index
from profiles.index.opened import OpenMemory
from profiles.language.bearing import bearing, specific
from profiles.language.reader import Request

LIKELY = 0.5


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
    rows = above[np.argsort(-scores[above])]
    # The likeliest constraint within the request's own topic comes first: missing an allergy costs the most.
    constraint = rows[(signals.constraint[rows] * shared[rows]) >= LIKELY][:1]
    return (signals.memories[row] for row in (*constraint, *rows[~np.isin(rows, constraint)]))
