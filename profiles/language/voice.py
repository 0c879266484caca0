"""Markup that is never the person's own words. The reader finds the rest."""

import re

RECALLED = re.compile(r"<user_preferences>.*?(?:</user_preferences>|\Z)", re.DOTALL | re.IGNORECASE)
MARKED_UP = re.compile(
    r"(```|~~~).*?(?:\1|\Z)|^ {0,3}>[^\n]*|^<([a-z]{1,30}[-_][a-z_-]{1,40})>.*?(?:</\2>|\Z)", re.DOTALL | re.MULTILINE
)
"""A code fence, a quoted line, or a block in a tag of a client's own, such as <system-reminder>."""
PERSONS_OWN = re.compile(r"user[-_](?:query|message|input|request|prompt)")
SHOWN = 3


def without_recalled_context(message: str) -> str:
    return RECALLED.sub("\n", message)


def without_markup(message: str) -> str:
    """The same length, with spaces over each block. Its first characters stay, to show that something was pasted."""
    return MARKED_UP.sub(_blanked, message)


def _blanked(found: re.Match[str]) -> str:
    if PERSONS_OWN.fullmatch(found[2] or ""):
        return re.sub(rf"</?{found[2]}>", lambda tag: " " * len(tag[0]), found[0])
    return (found[1] or ">")[:SHOWN].ljust(len(found[0]))
