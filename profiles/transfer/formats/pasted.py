"""A list of saved memories as plain text: one a line or paragraph, with or without a number and a date."""

import re
from collections.abc import Iterable, Iterator
from io import StringIO

from django.utils.translation import gettext as _

from profiles.transfer.faults import BrokenFile, UnknownFormat, at
from profiles.transfer.fields import Moment, Record, Text
from profiles.transfer.items import Note

NAME = "list"
LARGEST = 16 * 2**20
SHORTEST_WRAPPED = 35
MARKER = re.compile(r"[-*•·–]\s+|\d{1,5}(?:[.)]\s+|\.(?=\[)|[、．）])|\(\d{1,5}\)\s*")
DATED = re.compile(r"(?:\[(\d{4}-\d\d-\d\d)\]|(\d{4}-\d\d-\d\d)(?=\s*[:–—-]))[\s.:–—-]*")
HEADING = re.compile(r"#+ .*|.*[:：]|```\w*|[\W_]*")
# Markup, a PDF, binary data, or a table with a header row.
NOT_A_LIST = re.compile(
    r'\A\s*(?:<[!?a-zA-Z]|%PDF|\{\\rtf|"?id"?[,;\t]"?kind\b|(?:"?\w{1,30}"?[,;\t]){2,50}"?\w{1,30}"?\r?\n)|[\x00-\x08]'
)
JSON_WITHIN = re.compile(r'^[ \t\[{]*"[^"\n]{1,100}" ?: ?["\[{]', re.MULTILINE)


class Entry(Record):
    date: Moment | None = None
    text: Text


def read(pieces: Iterable[str]) -> Iterator[Note]:
    gathered = StringIO()
    for piece in pieces:
        gathered.write(piece)
        if gathered.tell() > LARGEST:
            raise BrokenFile(_("A list of memories is at most %(limit)d MB.") % {"limit": LARGEST // 2**20})
    whole = gathered.getvalue()
    if NOT_A_LIST.search(whole):
        raise UnknownFormat
    if JSON_WITHIN.search(whole):
        raise BrokenFile(_("This is JSON with something before it, such as a code fence or a comment. Remove that."))
    for line, text in entries(whole.splitlines()):
        dated = DATED.match(text)
        with at(_("Line %(line)d") % {"line": line}):
            entry = Entry.model_validate(
                {"date": dated[1] or dated[2], "text": text[dated.end() :]} if dated else {"text": text}
            )
        yield Note(entry.text, entry.date)


def entries(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each with the number of its first line."""
    first, text, is_marked = 0, "", False
    for number, line in enumerate(map(str.strip, [*lines, ""]), 1):
        marker = MARKER.match(line)
        if line and not marker and _runs_on(text, line, is_marked=is_marked):
            text += f" {line}"
            continue
        if not HEADING.fullmatch(text):
            yield first, text
        first, text, is_marked = number, line[marker.end() :] if marker else line, bool(marker)


def _runs_on(text: str, line: str, *, is_marked: bool) -> bool:
    """A sentence that was wrapped, and not the next of a list without full stops."""
    if text.endswith((".", "!", "?", ":")) or not (text[:1].isupper() or text.startswith("[")):
        return False
    is_long, is_lower = len(text) >= SHORTEST_WRAPPED, line.split()[0].islower()
    return is_long + is_lower + (is_marked or (is_lower and line.endswith("."))) >= 2
