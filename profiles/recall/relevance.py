"""Rank a person's memories for a request, by meaning, keyword and topic."""

from collections.abc import Iterator

import numpy as np

from profiles.conf import tuning
from profiles.index.cache import Index
from profiles.index.opened import OpenMemory
from profiles.language.reader import Request

GENERAL_TOPICS = ("science", "self", "answers")
"""Sharing one of these says nothing: a taste for astronomy has no bearing on a sum."""


def relevant(index: Index, request: Request) -> Iterator[OpenMemory]:
    """Best first, down to the floor.

    The cosine alone misses what matters most: "I'm vegan" has little in common with a request for dinner.
    """
    rates = tuning()
    topics = {topic: chance for topic, chance in request.topics.items() if topic not in GENERAL_TOPICS}
    signals = index.signals(request.vectors, request.keywords, topics)
    scores = (
        signals.cosine
        - rates.multilingual_offset * ~signals.by_english
        + rates.keyword_weight * signals.keyword
        + (rates.topic_weight + rates.constraint_weight * signals.constraint) * np.sqrt(signals.topic)
    )
    above = np.flatnonzero(scores >= rates.relevance_floor)
    return (signals.memories[row] for row in above[np.argsort(-scores[above])])
