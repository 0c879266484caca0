"""Pin a relative date to the day on which it was said, and work out when "for six weeks" is over."""

import re
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from profiles.language.patterns import named_patterns, patterns, tables
from profiles.language.text import fold

PRECISION = {"days": "%Y-%m-%d", "weeks": "%Y-%m", "months": "%Y-%m", "years": "%Y"}
UNITS = {word: unit for table in tables("dates") for unit, words in table["units"].items() for word in words}
COUNTS = {word: count for table in tables("dates") for word, count in table["counts"].items()}
WEEKDAYS = {word: day for table in tables("dates") for word, day in table["weekdays"].items()}
MONTHS = {word: month for table in tables("dates") for word, month in table["months"].items()}
PINNED_DATE = re.compile(r" \((\d{4})(?:-(\d\d))?(?:-(\d\d))?\)$")
LAST_DAY = {"days": {}, "weeks": {"weekday": 6}, "months": {"day": 31}, "years": {"month": 12, "day": 31}}


def dated(text: str, said_on: date) -> str:
    """ "I moved last month" becomes "I moved last month (2026-02)". The person's words stay as they are."""
    meant = relative_date(fold(text), said_on)
    return f"{text} ({meant[0]:{PRECISION[meant[1]]}})" if meant else text


def undated(text: str) -> str:
    return PINNED_DATE.sub("", text)


def pinned_day(text: str) -> date | None:
    """The day that `dated` gave it, or the middle of the month or year."""
    if not (found := PINNED_DATE.search(text)):
        return None
    try:
        return date(int(found[1]), int(found[2] or 7), int(found[3] or 15))
    except ValueError:  # the person's own words, and no date
        return None


def last_day(lasts: str, said_on: date) -> date | None:
    """None if the words name no time, as in "until the baby comes". Where they are vague, it errs on the late side."""
    folded = fold(lasts)
    if (meant := relative_date(folded, said_on)) and meant[0] >= said_on:
        return moved(meant[0], **LAST_DAY[meant[1]])
    for days, vague in named_patterns("dates", "about"):
        if vague.search(folded):
            return said_on + timedelta(days=int(days))
    if not (found := patterns("dates", "lasting").search(folded)):
        return None
    parts = {name: words for name, words in found.groupdict().items() if words}
    if "count" in parts:
        return moved(said_on, **{UNITS[parts["unit"]]: count_of(parts["count"])})
    if "unit" in parts:
        return moved(said_on, **LAST_DAY[UNITS[parts["unit"]]])
    if "weekday" in parts:
        return moved(said_on, days=1, weekday=WEEKDAYS[parts["weekday"]])
    name = parts.get("month", "12" if "year" in parts else str(said_on.month))
    month, day = MONTHS.get(name[:3]) or count_of(name), int(parts.get("day", 31))
    named = moved(said_on, year=int(parts.get("year", said_on.year)), month=month, day=day)
    if named >= said_on:
        return named
    return None if "year" in parts else moved(named, months=12 if "month" in parts else 1, day=day)


def relative_date(folded: str, said_on: date) -> tuple[date, str] | None:
    """A day of the time that is meant, and the unit to which it is known."""
    matches = [
        (found, int(steps)) for steps, each in named_patterns("dates", "steps") for found in each.finditer(folded)
    ]
    if not matches:
        return None
    # The first, and of those the longest: "the day before yesterday" holds "yesterday", and 上周三 holds 上周.
    found, steps = min(matches, key=lambda match: (match[0].start(), -match[0].end()))
    parts = found.groupdict()
    if "weekday" in parts:
        ahead = WEEKDAYS[parts["weekday"]] - said_on.weekday()
        if "unit" in parts:
            ahead += 7 * steps
        elif steps:
            ahead = steps * (steps * ahead % 7 or 7)
        elif ahead < 0:
            return None  # on a Thursday, "this Tuesday" may be past or to come
        return said_on + timedelta(days=ahead), "days"
    unit = UNITS[parts["unit"]] if "unit" in parts else "days"
    return moved(said_on, **{unit: steps * count_of(parts.get("count", "1"))}), unit


def moved(start: date, **steps: int) -> date:
    day: date = start + relativedelta(**steps)
    return day


def count_of(word: str) -> int:
    return COUNTS.get(word) or int(word)
