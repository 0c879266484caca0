"""Cut a message at its punctuation: to measure it, to read it a part at a time, and to withhold a piece of it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from profiles.language.patterns import patterns
from profiles.language.repeats import without_repeats
from profiles.language.text import fold
from profiles.language.voice import without_markup

LONGEST_CLAUSE = 1500
CLAUSE = re.compile(rf"\w(?:[^\n.,;!?。，；！？]|[.,;!?](?=[0-9A-Za-z])){{0,{LONGEST_CLAUSE - 1}}}")
SENTENCE = re.compile(r"\w(?:[^\n.!?。！？]|[.!?](?=[0-9A-Za-z]))*[.!?。！？]?")
SENTENCE_END = re.compile(r"[\n.!?。！？]")


@dataclass(frozen=True)
class Clause:
    start: int
    end: int
    text: str
    is_question: bool

    @property
    def folded(self) -> str:
        return fold(self.text)


@dataclass(frozen=True)
class Passage:
    """A message, or as much of it as is read at a time."""

    message: str
    prose: str
    """The message, with spaces over its markup."""
    start: int
    end: int
    clauses: list[Clause]

    def parts(self, size: int) -> list["Passage"]:
        """Of at most so many clauses. Where it can, a part ends with a sentence."""
        parts, first, start = [], 0, self.start
        while len(self.clauses) - first > size:
            ends = range(first + size, first, -1)
            last = next((end for end in ends if SENTENCE_END.match(self.prose, self.clauses[end - 1].end)), ends[0])
            parts.append(replace(self, start=start, end=self.clauses[last].start, clauses=self.clauses[first:last]))
            first, start = last, self.clauses[last].start
        return [*parts, replace(self, start=start, clauses=self.clauses[first:])]


def split(message: str, *, skip_repeats: bool = False) -> Passage:
    prose = without_repeats(without_markup(message)) if skip_repeats else without_markup(message)
    return Passage(message, prose, 0, len(message), [*_clauses(prose)])


def _clauses(prose: str) -> Iterator[Clause]:
    for found in CLAUSE.finditer(prose):
        text = found[0].rstrip()
        is_question = prose.startswith(("?", "？"), found.end()) or patterns("grammar", "question").search(fold(text))
        yield Clause(found.start(), found.start() + len(text), text, bool(is_question))
