"""Dates as people and spreadsheets write them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime

from dateutil import parser
from django.utils.translation import gettext as _

from profiles.errors import Invalid
from profiles.transfer.fields import YEARS

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
DAY = r"\d\d?(?:st|nd|rd|th)?"
TIME = r"(?:(?:T|,? )\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?(?: ?(?:Z|UTC|[+-]\d\d:?\d\d))?)?"
DATE = (
    rf"(?i:(?:\d{{4}}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[-/.]\d\d?[-/.](?:\d{{4}}|\d\d)"
    rf"|{DAY}[ -]{MONTH},?[ -](?:\d{{4}}|\d\d)|{MONTH} (?:{DAY},? )?\d{{4}}){TIME})"
)
YEAR_LAST = re.compile(r"(?<![\d/-])(\d\d?)[-/](\d\d?)[-/]\d\d")
"""With dots, the day always comes first."""


def is_day_first(texts: Iterable[str]) -> bool | None:
    """What a file's dates show together: 25/03/2025 tells how to read 01/02/2025. None if they do not."""
    pairs = ((int(found[1]), int(found[2])) for text in texts for found in YEAR_LAST.finditer(text))
    orders = {first > 12 for first, second in pairs if (first > 12) != (second > 12)}
    return orders.pop() if len(orders) == 1 else None


def moment_of(written: str, *, day_first: bool | None) -> datetime:
    numbers = YEAR_LAST.match(written)
    if numbers and day_first is None and len({int(each) for each in numbers.groups()} & {*range(1, 13)}) == 2:
        raise Invalid("date", _("The day or the month may come first. Write it as 2025-03-02, for 2 March."))
    if re.fullmatch(DATE, written):
        is_dotted = bool(re.match(r"\d\d?\.", written))
        with suppress(ValueError):
            moment: datetime = parser.parse(
                re.sub("[年月]", "-", written).replace("日", ""),
                default=datetime(2000, 1, 1, tzinfo=UTC),
                dayfirst=is_dotted or bool(numbers and day_first),
            )
            if moment.year in YEARS:
                return moment.astimezone(UTC)
    raise Invalid("date", _("This is no date. Write it as 2025-03-02, for 2 March."))
