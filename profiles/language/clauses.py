"""Cut a message at its punctuation: to measure it, to read it a part at a time, and to withhold a piece of it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from profiles.language.logs import logs_in
from profiles.language.patterns import patterns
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
    logs: list[tuple[int, int]]
    """The places of those that were pasted into the message, if it was cut to skip them. They have spaces over them."""

    def between_logs(self) -> list["Passage"]:
        """Each stretch of it that has words, as if the message began there."""
        stretches = []
        for after, before, _until in _around(self.logs, len(self.prose)):
            if clauses := [each for each in self.clauses if after <= each.start < before]:
                start = clauses[0].start
                words = self.prose[start : min(before, self.end)].rstrip()
                stretches.append(
                    replace(self, prose=" " * start + words, start=start, end=start + len(words), clauses=clauses)
                )
        return stretches

    def parts(self, size: int) -> list["Passage"]:
        """Of at most so many clauses. Where it can, a part ends with a sentence."""
        parts, first, start = [], 0, self.start
        while len(self.clauses) - first > size:
            ends = range(first + size, first, -1)
            last = next((end for end in ends if SENTENCE_END.match(self.prose, self.clauses[end - 1].end)), ends[0])
            parts.append(replace(self, start=start, end=self.clauses[last].start, clauses=self.clauses[first:last]))
            first, start = last, self.clauses[last].start
        return [*parts, replace(self, start=start, clauses=self.clauses[first:])]


def split(message: str, *, skip_logs: bool = False) -> Passage:
    prose = without_markup(message)
    if logs := logs_in(prose) if skip_logs else []:
        prose = "".join(prose[start:end].ljust(until - start) for start, end, until in _around(logs, len(prose)))
    return Passage(message, prose, 0, len(message), [*_clauses(prose)], logs)


def _around(logs: list[tuple[int, int]], length: int) -> Iterator[tuple[int, int, int]]:
    """The start and the end of each stretch outside the logs, and the end of the log that follows it."""
    start = 0
    for end, until in [*logs, (length, length)]:
        yield start, end, until
        start = until


def _clauses(prose: str) -> Iterator[Clause]:
    for found in CLAUSE.finditer(prose):
        text = found[0].rstrip()
        is_question = prose.startswith(("?", "？"), found.end()) or patterns("grammar", "question").search(fold(text))
        yield Clause(found.start(), found.start() + len(text), text, bool(is_question))
