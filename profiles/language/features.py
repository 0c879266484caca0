"""What the topic and intent heads see of a text besides its vectors: hashed n-grams."""

import zlib
from collections.abc import Iterator

import numpy as np

from profiles.language.patterns import patterns
from profiles.language.text import fold, words

MOST_WORDS = 120
MARK_COPIES = 3
"""A mark counts as several n-grams, or a long text would drown it."""


def text_features(text: str) -> np.ndarray:
    is_technical = bool(patterns("grammar", "technical_word").search(fold(text[:2000])))
    grams = [*_grams(text), *(f"@technical {copy}" for copy in range(MARK_COPIES * is_technical))]
    return np.unique(np.fromiter((zlib.crc32(gram.encode()) for gram in grams), np.uint32))


def _grams(text: str) -> Iterator[str]:
    tokens = [word.replace("'", "") for word in words(text[:2000])[:MOST_WORDS]]
    framed = ["^", *tokens, "$"]
    for size in (1, 2, 3):
        for start in range(len(framed) - size + 1):
            yield " ".join(framed[start : start + size])
    for token in tokens:
        if len(token) > 4:
            yield from (f"{token[:4]}-", f"-{token[-3:]}")
