"""What the heads see of a text besides its vectors: hashed n-grams, and a clause's place in its message."""

import zlib
from collections.abc import Iterable, Iterator

import numpy as np

from profiles.language.clauses import Clause
from profiles.language.patterns import patterns
from profiles.language.text import words

MOST_WORDS = 120


def text_features(text: str) -> np.ndarray:
    return _hashed(_grams(text))


def clause_features(clauses: list[Clause], number: int) -> np.ndarray:
    return _hashed([*_grams(clauses[number].text), *_surroundings(clauses, number)])


def _grams(text: str) -> Iterator[str]:
    tokens = [word.replace("'", "") for word in words(text[:2000])[:MOST_WORDS]]
    framed = ["^", *tokens, "$"]
    for size in (1, 2, 3):
        for start in range(len(framed) - size + 1):
            yield " ".join(framed[start : start + size])
    for token in tokens:
        if len(token) > 4:
            yield from (f"{token[:4]}-", f"-{token[-3:]}")


def _surroundings(clauses: list[Clause], number: int) -> Iterator[str]:
    clause = clauses[number]
    voice = "own" if patterns("grammar", "first_person").search(clause.folded) else "bare"
    yield f"@{voice} opens={clause.opens_sentence}"
    yield f"@{voice} first={number == 0} last={number == len(clauses) - 1}"
    yield f"@clauses={min(len(clauses), 6)}"
    yield from (f"@lead {word}" for word in words(clause.lead))
    if not clause.opens_sentence:
        before = words(clauses[number - 1].text)
        yield from (f"@{voice} after {' '.join(before[:size])}" for size in (1, 2, 3))


def _hashed(grams: Iterable[str]) -> np.ndarray:
    return np.unique(np.fromiter((zlib.crc32(gram.encode()) for gram in grams), np.uint32))
