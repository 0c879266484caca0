"""What the heads see of a text besides its vectors: hashed n-grams, and a clause's place in its message."""

import zlib
from collections.abc import Iterable, Iterator

import numpy as np

from profiles.language.attributes import attribute_of
from profiles.language.clauses import Clause
from profiles.language.patterns import patterns
from profiles.language.skills import skill_in
from profiles.language.text import HAN, fold, is_english, words

MOST_WORDS = 120
MARKED = (
    *(("claims", name) for name in ("sensitive", "constraint", "ended", "past", "changed")),
    *(("talk", name) for name in ("request", "problem", "resolution")),
)
NEIGHBOURS = 3
MARK_COPIES = 3
"""A mark counts as several n-grams, or a long clause would drown it."""


def text_features(text: str) -> np.ndarray:
    is_technical = bool(patterns("grammar", "technical_word").search(fold(text[:2000])))
    return _hashed([*_grams(text), *(f"@technical {copy}" for copy in range(MARK_COPIES * is_technical))])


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
    voice = _voice(clause.folded)
    yield from (f"@{mark} {copy}" for mark in _marks(clauses, number, voice) for copy in range(MARK_COPIES))
    yield f"@{voice} first={number == 0} last={number == len(clauses) - 1}"
    yield from (f"@lead {word}" for word in words(clause.lead))
    if not clause.opens_sentence:
        before = words(clauses[number - 1].text)
        yield from (f"@{voice} after {' '.join(before[:size])}" for size in (1, 2, 3))


def _marks(clauses: list[Clause], number: int, voice: str) -> Iterator[str]:
    """What the patterns see, which carries over to words that no example has."""
    folded = clauses[number].folded
    is_standing = bool(patterns("keys", "standing").search(clauses[number].sentence))
    yield f"{voice} standing={is_standing} clauses={min(len(clauses), 4)}"
    yield f"{voice} opens={clauses[number].opens_sentence}"
    others = [
        other
        for other in clauses[max(number - NEIGHBOURS, 0) : number + NEIGHBOURS + 1]
        if other is not clauses[number]
    ]
    is_beside_request = any(other.is_question or patterns("talk", "request").search(other.folded) for other in others)
    is_among_statements = all(patterns("claims", "about_self").match(other.folded) for other in others)
    yield f"{voice} beside_request={is_beside_request} among_statements={is_among_statements}"
    if (attribute := attribute_of(folded)) and not attribute.startswith("skill"):
        yield f"{voice} {attribute.partition(':')[0]}"
    if skill_in(folded):
        yield f"{voice} skill"
    for file, name in MARKED:
        if patterns(file, name).search(folded):
            yield f"{voice} {name} standing={is_standing}"


def _voice(folded: str) -> str:
    script = "han" if HAN.search(folded) else "english" if is_english(folded) else "other"
    if patterns("claims", "about_self").match(folded):
        return f"{script} self"
    return f"{script} own" if patterns("grammar", "first_person").search(folded) else f"{script} bare"


def _hashed(grams: Iterable[str]) -> np.ndarray:
    return np.unique(np.fromiter((zlib.crc32(gram.encode()) for gram in grams), np.uint32))
