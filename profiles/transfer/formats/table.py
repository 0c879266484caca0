"""A table of memories under a header row, from a spreadsheet or in Markdown."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from profiles.transfer.days import is_day_first, moment_of
from profiles.transfer.faults import BrokenFile, line_number
from profiles.transfer.fields import Data, Record, Text, UserId
from profiles.transfer.items import ForeignMemory, Found, attempt
from profiles.transfer.omissions import Omission

DELIMITERS = "\t;,|"
LINES_SEARCHED = 20
LONGEST_HEADER = 1000
TEXT_COLUMNS = ("memory", "memories", "text", "content", "fact", "note", "记忆", "内容")
DATE_COLUMNS = ("updated_at", "date", "created_at", "created", "saved", "timestamp", "日期", "时间")
RULE = re.compile(r"[\s:`-]*")


class Row(Record):
    text: Text
    user_id: UserId = ""
    metadata: Data


@dataclass(frozen=True)
class Header:
    index: int
    delimiter: str
    columns: list[str]

    @property
    def text_column(self) -> str | None:
        """The one that is named so, or else the only one beside the date."""
        others = [name for name in self.columns if name and name not in DATE_COLUMNS]
        is_alone = len(others) == 1 and self.columns.count("") + 1 < len(self.columns) and others[0].isalpha()
        return next((name for name in TEXT_COLUMNS if name in self.columns), others[0] if is_alone else None)


def header_in(lines: list[str]) -> Header | None:
    for index, line in enumerate(lines[:LINES_SEARCHED]):
        for delimiter in DELIMITERS if len(line) <= LONGEST_HEADER else ():
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            header = Header(index, delimiter, [re.sub(r"\W+", "_", cell.strip().lower()).strip("_") for cell in cells])
            is_prose = f"{delimiter} " in line and delimiter in ",;" and not {*header.columns} & {*DATE_COLUMNS}
            if sum(map(bool, header.columns)) > 1 and header.text_column and not is_prose:
                return header
    return None


def read(lines: list[str], header: Header) -> Iterator[Found]:
    if "status" in header.columns:  # what was paused or replaced would come back into use
        raise BrokenFile(_("A table with a status column cannot be imported. Use the JSON export, or drop the column."))
    for number, line in enumerate(lines[: header.index], 1):
        if line.strip(DELIMITERS + ' "') and not line.startswith(("sep=", "```")):
            yield Omission(_("This is above the table's header."), line_number(number), line)
    day_first = is_day_first(
        _date_in(dict(zip(header.columns, cells, strict=False))) for _n, cells in _rows(lines, header)
    )
    for number, cells in _rows(lines, header):
        yield from attempt(line_number(number), _note, cells, header, day_first, words=" ".join(cells))


def _rows(lines: list[str], header: Header) -> Iterator[tuple[int, list[str]]]:
    """Each with the number of its first line."""
    rest = (f"{line}\n" for line in lines[header.index :])
    quote = None if header.delimiter == "|" else '"'  # Markdown has no quoting
    reader = csv.reader(rest, delimiter=header.delimiter, skipinitialspace=True, quotechar=quote)
    number = header.index + 1
    try:
        names = [cell.strip() for cell in next(reader)]
        number += 1
        for row in reader:
            cells = [cell.strip() for cell in row]
            if cells != names and not RULE.fullmatch("".join(cells)):
                yield number, cells
            number = header.index + reader.line_num + 1
    except csv.Error:
        raise BrokenFile(_("A cell is too long, or its quotation mark is never closed."), line_number(number)) from None


def _date_in(row: dict[str, str]) -> str:
    return next((row[name] for name in DATE_COLUMNS if row.get(name)), "")


def _note(cells: list[str], header: Header, day_first: bool | None) -> list[ForeignMemory]:
    if any(cells[len(header.columns) :]):
        raise BrokenFile(_("This row has more cells than the header. Put its text in quotation marks."))
    row = {name: cell for name, cell in zip(header.columns, cells, strict=False) if name and cell}
    date, text, user_id = _date_in(row), row.pop(header.text_column or "", None), row.pop("user_id", "")
    if not text:
        raise BrokenFile(_("This row has no text."))
    found = Row(text=text, user_id=user_id, metadata={name: row[name] for name in row if name not in DATE_COLUMNS})
    said_at = moment_of(date, day_first=day_first) if date else None
    return [ForeignMemory(found.text, said_at, found.user_id, metadata=found.metadata)]
