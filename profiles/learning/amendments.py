"""A correction that gives only the new word: "I live in Berlin", and then "Sorry, I meant Munich"."""

import re
from collections.abc import Iterable
from dataclasses import replace

from profiles.conf import reader
from profiles.index.opened import OpenMemory
from profiles.language.clauses import Passage
from profiles.language.patterns import patterns
from profiles.language.reader import Statement
from profiles.language.text import fold

LONGEST = 120


def is_amendment(passage: Passage) -> bool:
    return len(passage.message) <= LONGEST and bool(patterns("talk", "amendment").match(fold(passage.message)))


def amended(passage: Passage, candidates: Iterable[OpenMemory]) -> Statement | None:
    """The latest of the candidates, with the wrong word exchanged. The quote is the correction as it was said."""
    said = passage.message
    latest = max(candidates, key=lambda memory: memory.said_at, default=None)
    if not (latest and (found := patterns("talk", "amendment").match(fold(said)))) or latest.content.setting:
        return None
    right = said[slice(*found.span("right"))]
    wrong = found["wrong"] or latest.content.reading.value
    if not (wrong and (place := re.search(re.escape(fold(wrong)), fold(latest.text)))):
        return None
    statement = reader().statement(latest.text[: place.start()] + right + latest.text[place.end() :])
    reading = replace(statement.reading, flags=(*statement.reading.flags, "fix"))
    return replace(statement, quote=said, reading=reading)
