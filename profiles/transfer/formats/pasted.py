"""Saved memories as plain text: one a line, with or without a number and a date, or in a table."""

import re
from collections.abc import Iterable, Iterator
from io import StringIO

from django.utils.translation import gettext as _

from profiles.transfer.days import DATE, is_day_first, moment_of
from profiles.transfer.faults import BrokenFile, UnknownFormat, line_number
from profiles.transfer.formats import table
from profiles.transfer.items import ForeignMemory, Found, attempt
from profiles.transfer.lists import Entry, as_shown, entries
from profiles.transfer.omissions import Omission

NAME = "list"
LARGEST = 16 * 2**20
MOST_LINES = 500_000
NO_DATE = r"(?i:(?:date )?(?:unknown|unavailable|not available)(?: date)?|no date|undated|n/a)"
DATED = re.compile(rf"(?:[\[(【]\s*(?:({DATE})|{NO_DATE})\s*[\])】]|({DATE})(?=\s*(?:[:：]\D|[–—]|- )|\t))[\s.:：–—-]*")
# Markup, a PDF, or binary data.
NOT_TEXT = re.compile(r"\A\s*(?:<[!?a-zA-Z]|%PDF|\{\\rtf)|[\x01-\x08]")
UNKNOWN_TABLE = re.compile(r'\s*(?:"?\w{1,30}"?[,;\t]){2,50}"?\w{1,30}"?\r?\n')
JSON_WITHIN = re.compile(r'^[ \t\[{]*"[^"\n]{1,100}" ?: ?["\[{]', re.MULTILINE)


def read(pieces: Iterable[str]) -> Iterator[Found]:
    gathered = StringIO()
    for piece in pieces:
        gathered.write(piece)
        if gathered.tell() > LARGEST:
            raise BrokenFile(_("A list of memories is at most %(limit)d MB.") % {"limit": LARGEST // 2**20})
    whole = as_shown(gathered.getvalue())
    if NOT_TEXT.search(whole):
        raise UnknownFormat
    if JSON_WITHIN.search(whole):
        raise BrokenFile(_("This is JSON with something before it, such as a code fence or a comment. Remove that."))
    if len(lines := whole.splitlines()) > MOST_LINES:
        raise BrokenFile(_("The file holds more than the limit of %(limit)d items.") % {"limit": MOST_LINES})
    if header := table.header_in(lines):
        yield from table.read(lines, header)
        return
    if UNKNOWN_TABLE.match(whole):
        raise BrokenFile(_("This looks like a table. Name the column that holds the memories “memory”."))
    day_first = is_day_first([whole])
    for entry in entries(lines):
        if entry.is_title:
            yield Omission(_("This is a title or a heading, and no memory."), line_number(entry.line), entry.words)
        else:
            yield from attempt(line_number(entry.line), _note, entry, day_first, words=entry.text)


def _note(entry: Entry, day_first: bool | None) -> list[ForeignMemory]:
    if not (dated := DATED.match(entry.words)):
        return [ForeignMemory(entry.text)]
    written = dated[1] or dated[2]
    return [
        ForeignMemory(
            entry.headed(entry.words[dated.end() :]), moment_of(written, day_first=day_first) if written else None
        )
    ]
