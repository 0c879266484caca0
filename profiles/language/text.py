"""Spelling and script: making text comparable, and telling which encoder can read it."""

import re

from profiles.language.patterns import patterns, tables

HAN = re.compile(r"[\u3400-\u9fff]")
WORD = re.compile(r"[\u3400-\u9fff]|[^\W\u3400-\u9fff]+(?:'[a-z]+|\+\+|#|[+-](?![\w ]\w))?")
NOT_LATIN = re.compile(r"[^\W\d_\u0000-\u024f\u1e00-\u1eff]")

_PLAIN = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},  # full-width ASCII
    **str.maketrans("‘’ʼ´“”„\u00a0\u2009\u202f\u3000\t\r‐‑İ", "''''\"\"\"      --I"),
    **{ord(pair[0]): ord(pair[1]) for table in tables("variants") for pair in table["pairs"].split()},
}


def plain(text: str) -> str:
    """One spelling for each character. The length stays, so that a span found here holds in the original."""
    return text.translate(_PLAIN)


def fold(text: str) -> str:
    return plain(text).lower()


def words(text: str) -> list[str]:
    """Folded words, of which each Chinese character is one."""
    return WORD.findall(fold(text))


def wording(text: str) -> str:
    """What is left of a text without its case, spacing and punctuation."""
    return " ".join(words(text)).replace("'", "").replace("i am ", "im ") or text.strip()


def is_english(text: str) -> bool:
    folded = fold(text[:2000])
    if NOT_LATIN.search(folded):
        return False
    found = WORD.findall(folded)
    english, foreign = patterns("grammar", "english_word"), patterns("grammar", "foreign_word")
    return sum(bool(english.fullmatch(word)) - bool(foreign.fullmatch(word)) for word in found) >= 0
