"""Cut a message into clauses, each small enough to be remembered or forgotten alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from sentencex import get_sentence_boundaries

from profiles.language.patterns import Patterns, patterns
from profiles.language.text import HAN, fold, plain
from profiles.language.voice import own_words

LONGEST_CLAUSE = 1500
LONGEST_LEAD = 120
WINDOW = 8000
LINE = re.compile(r"[^\n]+")
END_MARKS = " .,;:!?。、…~"


@dataclass(frozen=True)
class Clause:
    start: int
    end: int
    quote: str
    """The message from `start` to `end`."""
    subject: str
    """Borrowed from the clause before, as in "I teach and [I] live in Oslo"."""
    lead: str
    """What stood between this clause and the last, folded: "so", "actually", "remember that"."""
    sentence: str
    """The sentence around it, folded."""
    opens_sentence: bool
    is_question: bool

    @property
    def text(self) -> str:
        return self.subject + self.quote

    @property
    def folded(self) -> str:
        return fold(self.text)


@dataclass(frozen=True)
class Passage:
    """A message's clauses, or as many of them as are read at a time."""

    message: str
    clauses: list[Clause]
    has_pasted_text: bool

    def parts(self, size: int) -> list["Passage"]:
        starts = range(0, max(len(self.clauses), 1), size)
        return [replace(self, clauses=self.clauses[start : start + size]) for start in starts]


def _grammar(name: str) -> Patterns:
    return patterns("grammar", name)


def split(message: str) -> Passage:
    whole = fold(message)
    folded = own_words(whole)
    clauses: list[Clause] = []
    for start, end in _sentences(message, folded):
        sentence = folded[start : min(end, start + LONGEST_CLAUSE)]
        before: Clause | None = None
        for first, last in _joined(folded, _pieces(folded, start, end)):
            if last - first > LONGEST_CLAUSE:
                continue
            previous_end = clauses[-1].end if clauses else 0
            before = Clause(
                start=first,
                end=last,
                quote=message[first:last],
                subject=_borrowed_subject(before, folded[first:last]),
                lead=folded[max(previous_end, first - LONGEST_LEAD) : first],
                sentence=sentence,
                opens_sentence=before is None,
                is_question=_is_question(folded[first:last], folded[last : last + 3]),
            )
            clauses.append(before)
    return Passage(message, clauses, has_pasted_text=folded != whole)


def _sentences(message: str, folded: str) -> Iterator[tuple[int, int]]:
    for line in LINE.finditer(folded):
        ends = _sentence_ends(plain(message[line.start() : line.end()]))
        yield from pairwise(line.start() + end for end in (0, *ends))


def _sentence_ends(line: str) -> Iterator[int]:
    """A window at a time, since sentencex is quadratic in a text's quotations. A window's last sentence may go on."""
    start = 0
    while start < len(line):
        ends = [start + found["end_index"] for found in get_sentence_boundaries("en", line[start : start + WINDOW])]
        sure = ends if start + WINDOW >= len(line) else ends[:-1]
        yield from sure
        start = sure[-1] if sure else start + WINDOW


def _pieces(folded: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The spans between boundaries, without the fillers at their edges."""
    cuts = sorted(found.span() for found in _grammar("boundary").finditer(folded[start:end]))
    for (_, first), (last, _) in pairwise([(0, 0), *cuts, (end - start, 0)]):
        piece = folded[start + first : start + last].rstrip(END_MARKS)
        if trailer := _grammar("trailer").search(piece):
            piece = piece[: trailer.start()]
        skipped = 0
        while filler := _grammar("filler").match(piece, skipped):
            skipped = filler.end()
        if piece[skipped:].strip():
            yield start + first + skipped, start + first + len(piece)


def _joined(folded: str, pieces: Iterator[tuple[int, int]]) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    before = ""
    for start, end in pieces:
        piece = folded[start:end]
        if (
            spans
            and end - spans[-1][0] <= LONGEST_CLAUSE
            and _belong_together(before, piece, folded[spans[-1][0] : spans[-1][1]])
        ):
            spans[-1] = (spans[-1][0], end)
        else:
            spans.append((start, end))
        before = piece
    return spans


def _belong_together(before: str, piece: str, clause: str) -> bool:
    if _grammar("unfinished").match(before):
        return True
    if _grammar("question").search(piece):
        return False
    if _grammar("continuation").match(piece):
        return True
    has_no_subject = HAN.search(piece) and not _grammar("first_person").search(piece)
    return bool(has_no_subject and _grammar("about_another").match(clause) and not _grammar("request").match(piece))


def _borrowed_subject(before: Clause | None, piece: str) -> str:
    for part in ("subject", "verb"):
        if (
            before
            and _grammar(f"borrows_{part}").match(piece)
            and (lent := _grammar(f"lends_{part}").match(before.folded))
        ):
            return before.text[: lent.end()] + " "
    return ""


def _is_question(piece: str, following: str) -> bool:
    if _grammar("question").search(piece):
        return True
    return following.lstrip().startswith("?") and not (_grammar("statement").match(piece) and "," in piece)
