"""Find a pasted log, which shows by its form: the same lines many times, with other numbers, paths and ids."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from profiles.language.patterns import patterns
from profiles.language.text import fold

FEWEST_LINES = 30
"""With fewer lines that repeat, there is no log."""
MOST_COPIES = 10
"""Of a line with nothing filled in, such as the heading of a traceback."""
LEAST_FILLED_IN = 1 / 8
"""Of a line's characters. A sentence with a number in it has less."""
OPENING = 2
SHARING_A_LINE = range(40, 3, -1)
"""How many words a line of the log may have, to be found beside the person's own."""
FILLED_IN = re.compile(r"(?<![!-~])(?=[!-~]*?(?:[0-9=/\\_]|[A-Za-z][.:][A-Za-z]))[!-~]+")
"""What a program fills in: a time, a number, a path or an identifier."""
WORD = re.compile(r"\S+")

Form = tuple[str, ...]


@dataclass(frozen=True)
class TextLine:
    text: str

    @cached_property
    def form(self) -> Form:
        """Its words, with 0 for all that is filled in."""
        return tuple(FILLED_IN.sub("0", self.text).split())

    @cached_property
    def may_be_logged(self) -> bool:
        """Never one in the first person, so that a diary is read however regular it is."""
        is_filled_in = sum(map(len, FILLED_IN.findall(self.text))) >= LEAST_FILLED_IN * len(self.text)
        return is_filled_in and not _is_personal(self.form)


def _is_personal(form: Form) -> bool:
    """The pattern has "user" for the sake of agents' notes, but logs are full of that word."""
    return any(each[0] != "user" for each in patterns("grammar", "first_person").finditer(fold(" ".join(form))))


def logs_in(prose: str) -> list[tuple[int, int]]:
    """The start and end of each. What the person wrote before, after and between them is outside."""
    texts = prose.splitlines(keepends=True)
    if len(texts) < FEWEST_LINES:
        return []
    copies = {TextLine(text): count for text, count in Counter(texts).items()}
    times = Counter(line.form for line in copies if line.may_be_logged for _ in range(copies[line]))
    forms = {form for form in times if times[form] > 1}
    if sum(times[form] for form in forms) < FEWEST_LINES:
        return []
    openings = {form[:OPENING] for form in forms}

    def logged_part(line: TextLine) -> tuple[int, int] | None:
        whole = 0, len(line.text)
        if (line.may_be_logged and line.form in forms) or (copies[line] > MOST_COPIES and line.form):
            return whole
        return _shared_part(line, forms) or (whole if line.may_be_logged and line.form[:OPENING] in openings else None)

    parts = {line.text: logged_part(line) for line in copies}
    found: list[tuple[int, int]] = []
    for text, at in zip(texts, accumulate(map(len, texts), initial=0), strict=False):
        if part := parts[text]:
            goes_on = found and not WORD.search(prose, found[-1][1], at + part[0])
            found.append((found.pop()[0] if goes_on else at + part[0], at + part[1]))
    return found


def _shared_part(line: TextLine, forms: set[Form]) -> tuple[int, int] | None:
    """The log's, where the person typed on the first or the last line of what they pasted."""
    starts = [word.start() for word in WORD.finditer(line.text)]
    for size in (size for size in SHARING_A_LINE if size < len(starts)):
        if line.form[:size] in forms:
            return 0, starts[size]
        if line.form[-size:] in forms:
            return starts[-size], len(line.text)
    return None
