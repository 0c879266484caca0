"""Tabs or spaces, and how many."""

from collections.abc import Iterator
from itertools import pairwise

from django.utils.translation import gettext_lazy as _

from profiles.behaviour.code import Code, majority
from profiles.behaviour.signs import Act, Sign

SIZES = range(2, 9)
TEXTS = {"tabs": _("In %(language)s, indents with tabs"), "spaces": _("In %(language)s, indents with spaces")}
SIZE_TEXT = _("In %(language)s, indents each level by %(size)s columns")


def detect(act: Act) -> Iterator[Sign]:
    if not act.code:
        return
    language = act.code.language
    if kind := act.chosen(_kind):
        text = TEXTS[kind] % {"language": language}
        yield Sign("indentation", language, kind, text, "format/codeIndent", is_general=True)
    if size := act.chosen(_size):
        text = SIZE_TEXT % {"language": language, "size": size}
        yield Sign("indentation", f"{language} size", size, text, "format/indentSize", is_general=True)


def _kind(code: Code) -> str | None:
    return majority("tabs" if margin[0] == "\t" else "spaces" for margin in _margins(code) if margin not in ("", " "))


def _size(code: Code) -> str | None:
    if _kind(code) != "spaces":
        return None
    steps = (len(inner) - len(outer) for outer, inner in pairwise(_margins(code)))
    return majority(str(step) for step in steps if step in SIZES)


def _margins(code: Code) -> list[str]:
    """The inside of a string or a comment is laid out as text, so it is left out."""
    inside = {row for part in code.parts("string") + code.parts("comment") for row in part.rows[1:]}
    return [line.removesuffix(line.lstrip(" \t")) for row, line in enumerate(code.lines) if line and row not in inside]
