"""The entries of a list that a person or an assistant wrote: one a line, each under its headings."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, pairwise

SHORTEST_WRAPPED = 35
MOST_HEADING_WORDS = 4
LONGEST_HEADING = 200
MARKER = re.compile(r"(?:[-*+•·–—◦▪]\s+|•|\d{1,5}(?:[.)]\s+|\.(?=\[)|[、．）])|\(\d{1,5}\)\s*)(?:\[[ xX]\]\s+)?")
DECORATION = re.compile(r"```\w*|[\W_]*")
UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\ufeff\u200b]")
HASHES = re.compile(r"#{1,6}(?=\s)")
EMPHASISED = re.compile(r"(\*\*?|__?)[^*_.!?。]+\1[:：]?")
ENDS = (".", "!", "?", ":", "。", "！", "？", "：")
UNFINISHED = re.compile(r"(?:\b(?:and|or|but|the|an|because)| a)$")
PROBABLY_UNFINISHED = re.compile(r"(?:,|\b(?:in|at|of|to|for|with|from|on|by|as|is|are|my|his|her|their|that))$")
# A heading that names the list itself, and so says nothing of its items.
TITLE = re.compile(
    r"(?:(?:my|your|the|all|saved|stored|exported|chatgpt|claude|user|memory|memories|notes|facts|list|export|of|from"
    r"|things|about|me|you)\b\s*)+|(?:我的|已?保存的)*(?:记忆|笔记)(?:列表)?|关于[我你]",
    re.IGNORECASE,
)
INTRODUCTION = re.compile(
    r"\b(?:(?:saved|stored|chatgpt|claude) memories|(?:knows?|remembers?|stored|saved) about (?:me|you))\b",
    re.IGNORECASE,
)
# From the outermost kind of heading. Markdown's are 1 to 6, and an item's grows with its indent.
BOLD, ITALIC, PLAIN, ITEM = 7, 8, 9, 10


@dataclass(frozen=True)
class Entry:
    line: int
    words: str
    headings: tuple[str, ...] = ()
    is_title: bool = False
    """A title, or a heading with nothing under it. It is no memory."""

    @property
    def text(self) -> str:
        return self.headed(self.words)

    def headed(self, words: str) -> str:
        return ": ".join([*self.headings, words])


@dataclass(frozen=True)
class _Line:
    number: int
    text: str
    indent: int
    is_marked: bool
    follows_gap: bool


@dataclass
class _Heading:
    line: _Line
    rank: int
    is_spaced: bool
    """A blank line parts it from its first item, so that another does not end its list."""
    has_marked_items: bool
    is_used: bool = False

    @property
    def name(self) -> str:
        return self.line.text.lstrip("#").strip("*_:： \t")

    def ends_before(self, line: _Line, rank: int | None) -> bool:
        if self.rank >= ITEM and self.line.indent >= line.indent and self.line.is_marked:
            return True
        if rank and rank < ITEM:
            return rank <= self.rank
        is_past_its_list = self.has_marked_items and not line.is_marked
        return self.rank == PLAIN and self.is_used and (is_past_its_list or (line.follows_gap and not self.is_spaced))


def entries(lines: Iterable[str]) -> Iterator[Entry]:
    """A line that means nothing without its heading keeps it, as in "Allergies: peanuts"."""
    headings: list[_Heading] = []
    end = _Line(0, "", 0, is_marked=False, follows_gap=True)
    for line, following in pairwise(chain(_unwrapped(_lines(lines)), [end])):
        rank = _rank_as_heading(line, following)
        while headings and headings[-1].ends_before(line, rank):
            yield from _if_unused(headings.pop())
        if rank:
            headings.append(_Heading(line, rank, following.follows_gap, following.is_marked))
            if TITLE.fullmatch(headings[-1].name) or INTRODUCTION.search(line.text):
                yield Entry(line.number, headings.pop().name, is_title=True)
            continue
        for heading in headings:
            heading.is_used = True
        yield Entry(line.number, line.text, tuple(heading.name for heading in headings))
    for heading in headings:
        yield from _if_unused(heading)


def as_shown(text: str) -> str:
    """Without what comes along unseen when text is copied from a web page or a terminal."""
    return UNSEEN.sub("", text).replace("\xa0", " ").replace("\u202f", " ")


def _if_unused(heading: _Heading) -> list[Entry]:
    return [] if heading.is_used else [Entry(heading.line.number, heading.name, is_title=True)]


def _rank_as_heading(line: _Line, following: _Line) -> int | None:
    text = line.text
    if len(text) > LONGEST_HEADING:
        return None
    is_short = len(text.split()) <= MOST_HEADING_WORDS and not text.endswith(ENDS) and ":" not in text
    is_label = text.endswith((":", "：", ":**"))
    if line.is_marked:
        return ITEM + line.indent if following.indent > line.indent and (is_label or is_short) else None
    if hashes := HASHES.match(text):
        return len(hashes[0])
    if emphasised := EMPHASISED.fullmatch(text):
        return BOLD if len(emphasised[1]) == 2 else ITALIC
    is_title = TITLE.fullmatch(text) or (following.is_marked and not text.endswith(ENDS) and INTRODUCTION.search(text))
    return PLAIN if is_label or is_title or (is_short and following.is_marked) else None


def _lines(lines: Iterable[str]) -> Iterator[_Line]:
    follows_gap = False
    for number, written in enumerate(lines, 1):
        text = written.strip()
        marker = MARKER.match(text)
        text = text[marker.end() :] if marker else text
        if not (is_gap := bool(DECORATION.fullmatch(text))):
            yield _Line(number, text, len(written) - len(written.lstrip()), bool(marker), follows_gap)
        follows_gap = is_gap


def _unwrapped(lines: Iterable[_Line]) -> Iterator[_Line]:
    joined: list[_Line] = []
    for line in lines:
        if joined and not _runs_on(joined[0], joined[-1].text, line):
            yield replace(joined[0], text=" ".join(each.text for each in joined))
            joined.clear()
        joined.append(line)
    if joined:
        yield replace(joined[0], text=" ".join(each.text for each in joined))


def _runs_on(first: _Line, before: str, line: _Line) -> bool:
    """Only a sentence that was plainly wrapped. In doubt, a line is a memory of its own."""
    if line.follows_gap or line.is_marked or before.endswith(ENDS) or line.text.startswith(("[", "#", "**")):
        return False
    ending, is_lower = before[-20:], line.text.split()[0].islower()
    if len(before) < SHORTEST_WRAPPED:
        return is_lower and bool(UNFINISHED.search(ending))
    if UNFINISHED.search(ending) or (first.is_marked and line.indent > first.indent):
        return True
    if first.text[0].islower():  # then a small letter does not show that a line goes on from another
        return False
    is_unfinished = bool(PROBABLY_UNFINISHED.search(ending))
    ends_a_sentence = line.text.endswith(".")
    if is_lower:
        return is_unfinished or ends_a_sentence or first.is_marked or len(line.text) >= SHORTEST_WRAPPED
    return is_unfinished and ends_a_sentence
