"""JSON or JSON Lines, one record at a time: each element of an outer list, or each outer value."""

import math
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any

import ijson
from django.utils.translation import gettext as _

from profiles.transfer.faults import BrokenFile

DEEPEST = 32
WRAPPING = 4
"""The levels that an export puts around the deepest data that the API takes."""
LONGEST_VALUE = 16 * 2**20
LARGEST_RECORD = 64 * 2**20
MOST_VALUES = 5_000_000
UNREAD = ("access_log",)
"""It grows without end, and no import restores it."""
UNMEASURED = ("notes", "transcripts", *UNREAD)
"""A whole export must come back. These lists of it are held only to the limits on values and on a file."""
DEPTHS = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}
# A doubled backslash and a whole pair are matched only to be stepped over.
ESCAPE = re.compile(r"\\(?:\\|u(?:d[89ab]\w\w\\ud[c-f]\w\w|(?P<half>d[89a-f]\w\w)|(?P<nul>0000)))", re.IGNORECASE)
IN_AN_ESCAPE = "\\u0123456789abcdefABCDEF"
TOO_MANY_DIGITS = re.compile(r"(?<![0-9])([0-9]{4000})[0-9]+")
"""More than Python will turn into an integer."""


def records(text: Iterable[str]) -> Iterator[tuple[str, Any]]:
    """Each with its place, for a message."""
    parser = _Parser()
    try:
        for piece in _mended(text):
            for line in piece.encode().splitlines(keepends=True):
                yield from parser.feed(line)
        yield from parser.finish()
    except ijson.JSONError as error:
        # The lines after the first quote the file.
        said = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else error.args[0]
        cause = said.splitlines()[0].partition(": ")[2].replace("premature EOF", _("it ends too soon"))
        raise parser.fault(_("This is not valid JSON: %(cause)s") % {"cause": cause}) from None
    except ArithmeticError:
        raise parser.fault(_("Holds a number that is too large.")) from None


def _mended(text: Iterable[str]) -> Iterator[str]:
    """Without what is valid JSON, and yet would stop the parser or the database."""
    held = ""
    for piece in text:
        whole = piece.rstrip(IN_AN_ESCAPE)  # since an escape or a number may go on in the next piece
        if whole or len(held) > LONGEST_VALUE:
            yield _mend(held + whole)
            held = ""
        held += piece[len(whole) :]
    yield _mend(held)


def _mend(text: str) -> str:
    text = ESCAPE.sub(lambda escape: "\ufffd" if escape["half"] else "" if escape["nul"] else escape[0], text)
    return TOO_MANY_DIGITS.sub(r"\1", text)


def _plain(value: Any) -> Any:
    """The parser gives decimals, because with floats it would refuse an integer past 64 bits."""
    if not isinstance(value, Decimal):
        return value
    return float(value) if math.isfinite(value) else str(value)


class _Parser:
    def __init__(self) -> None:
        self._events = ijson.sendable_list()
        self._lexer = ijson.basic_parse_coro(self._events, multiple_values=True)
        self._line = self._number = self._first_line = 1
        self._depth = self._size = self._values = self._pending = 0
        self._in_list, self._key = False, ""
        self._builder = ijson.ObjectBuilder()

    def feed(self, line: bytes) -> Iterator[tuple[str, Any]]:
        self._lexer.send(line)
        self._pending = 0 if self._events else self._pending + len(line)
        self._size += 0 if self._key in UNMEASURED else len(line)
        if self._pending > LONGEST_VALUE or self._size > LARGEST_RECORD or self._values > MOST_VALUES:
            limits = {"record": LARGEST_RECORD // 2**20, "value": LONGEST_VALUE // 2**20, "count": MOST_VALUES}
            raise self.fault(_("One record is at most %(record)d MB and %(count)d values of %(value)d MB.") % limits)
        yield from self._build()
        self._line += line.endswith(b"\n")

    def finish(self) -> Iterator[tuple[str, Any]]:
        self._lexer.close()
        yield from self._build()

    def fault(self, cause: str) -> BrokenFile:
        return BrokenFile(f"{self._place(self._line)}: {cause}")

    def _place(self, line: int) -> str:
        form = _("Line %(line)d, record %(number)d") if self._in_list else _("Line %(line)d")
        return form % {"line": line, "number": self._number}

    def _build(self) -> Iterator[tuple[str, Any]]:
        for event, value in self._events:
            if not self._depth:
                self._first_line = self._line
                if event == ("end_array" if self._in_list else "start_array"):
                    self._in_list = not self._in_list
                    continue
            self._depth += DEPTHS.get(event, 0)
            if self._depth > DEEPEST + WRAPPING:
                raise self.fault(_("JSON is nested deeper than the limit of %(limit)d.") % {"limit": DEEPEST})
            if self._depth <= 1 and event == "map_key":
                self._key = value
            if self._key not in UNREAD:
                self._builder.event(event, _plain(value) if event == "number" else value)
                self._values += not event.startswith(("map_key", "end_"))
            if not self._depth:
                yield self._place(self._first_line), self._builder.value
                self._builder, self._number = ijson.ObjectBuilder(), self._number + 1
                self._size, self._values, self._key = 0, 0, ""
        self._events.clear()
