"""The words of a text that carry its meaning."""

import re
import threading

import Stemmer

from profiles.language.patterns import patterns
from profiles.language.text import HAN, WORD, fold

CHINESE = re.compile(f"{HAN.pattern}+")
_local = threading.local()


def terms(folded: str) -> tuple[str, ...]:
    """What a claim is about, in order. Chinese goes by character, since a word is cut differently in each sentence."""
    return _stems(WORD.findall(_content(folded)))


def keywords(text: str) -> frozenset[str]:
    """What to search by: stems, and Chinese words."""
    folded = fold(text)
    found = set(_stems(WORD.findall(CHINESE.sub(" ", _content(patterns("claims", "request_word").remove(folded))))))
    if runs := CHINESE.findall(folded):
        for word in chinese_words(" ".join(runs), with_parts=True):
            if _content(patterns("claims", "request_word").remove(word)).strip():
                found.add(word)
    return frozenset(word for word in found if len(word) > 1 or HAN.match(word))


def as_written(keyword: str, text: str) -> str:
    """The word of this text of which the keyword is the stem."""
    return next((word for word in WORD.findall(text) if _stems([fold(word)]) == (keyword,)), keyword)


def chinese_words(text: str, *, with_parts: bool = False) -> list[str]:
    import rjieba  # its dictionary is large, and English never needs it

    return list(rjieba.cut_for_search(text) if with_parts else rjieba.cut(text))


def _content(folded: str) -> str:
    return patterns("claims", "function_word").remove(patterns("claims", "stance_word").remove(folded))


def _stems(words: list[str]) -> tuple[str, ...]:
    if not hasattr(_local, "stemmer"):  # a stemmer must not be shared between threads
        _local.stemmer = Stemmer.Stemmer("english")
    return tuple(_local.stemmer.stemWords(words))
