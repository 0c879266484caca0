"""Pin a relative date to the day on which it was said."""

import re
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from profiles.language.patterns import named_patterns, tables
from profiles.language.text import fold

PRECISION = {"days": "%Y-%m-%d", "weeks": "%Y-%m", "months": "%Y-%m", "years": "%Y"}
UNITS = {word: unit for table in tables("dates") for unit, words in table["units"].items() for word in words}
COUNTS = {word: count for table in tables("dates") for word, count in table["counts"].items()}
WEEKDAYS = {word: day for table in tables("dates") for word, day in table["weekdays"].items()}


def dated(text: str, said_on: date) -> str:
    """ "I moved last month" becomes "I moved last month (2026-02)". The person's words stay as they are."""
    folded = fold(text)
    matches = [
        (found, int(steps)) for steps, each in named_patterns("dates", "steps") for found in each.finditer(folded)
    ]
    if not matches:
        return text
    # The first, and of those the longest: "the day before yesterday" holds "yesterday", and 上周三 holds 上周.
    found, steps = min(matches, key=lambda match: (match[0].start(), -match[0].end()))
    meant = _meant(found, steps, said_on)
    return f"{text} ({meant})" if meant else text


def _meant(found: re.Match[str], steps: int, said_on: date) -> str | None:
    parts = found.groupdict()
    if "weekday" in parts:
        ahead = WEEKDAYS[parts["weekday"]] - said_on.weekday()
        if "unit" in parts:
            ahead += 7 * steps
        elif steps:
            ahead = steps * (steps * ahead % 7 or 7)
        elif ahead < 0:
            return None  # on a Thursday, "this Tuesday" may be past or to come
        return (said_on + timedelta(days=ahead)).isoformat()
    unit, count = UNITS[parts["unit"]] if "unit" in parts else "days", parts.get("count", "1")
    return f"{said_on + relativedelta(**{unit: steps * (COUNTS.get(count) or int(count))}):{PRECISION[unit]}}"
