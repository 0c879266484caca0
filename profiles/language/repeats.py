"""Pass over the lines of a pasted log that only repeat earlier ones, with other numbers, paths and ids."""

import re
from functools import cache
from itertools import pairwise

from profiles.language.patterns import patterns
from profiles.language.text import fold

FEWEST_REPEATS = 30
"""Lines. With fewer, all of a message is read."""
LEAST_FILLED_IN = 1 / 8
"""Of a line's characters. A sentence with a number in it has less."""
FILLED_IN = re.compile(r"(?<![!-~])(?=[!-~]*?(?:[0-9=/\\_]|[A-Za-z][.:][A-Za-z]))[!-~]+")
"""What a program fills in: a time, a number, a path or an identifier."""


def without_repeats(prose: str) -> str:
    """The same length, with spaces over each such line.

    A line stays if any two of its words have not stood together before, or if it speaks in the first person. So the
    reader still gets each kind of line, and whatever the person wrote among them.
    """
    lines = prose.splitlines(keepends=True)
    if len(lines) <= FEWEST_REPEATS:
        return prose
    is_personal = cache(lambda wording: bool(patterns("grammar", "first_person").search(fold(wording))))
    seen: set[tuple[str, str]] = set()
    repeats = set()
    for number, line in enumerate(lines):
        wording, count = FILLED_IN.subn("0", line)
        if len(line) - len(wording) + count >= LEAST_FILLED_IN * len(line):
            pairs = set(pairwise(["", *wording.split(), ""]))
            if pairs <= seen and not is_personal(wording):
                repeats.add(number)
            seen |= pairs
    if len(repeats) < FEWEST_REPEATS:
        return prose
    return "".join(" " * len(line) if number in repeats else line for number, line in enumerate(lines))
