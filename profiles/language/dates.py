"""Pin a relative date to the day on which it was said."""

from datetime import date

from dateutil.relativedelta import relativedelta

from profiles.language.patterns import patterns, tables
from profiles.language.text import fold

DIRECTIONS = {"back": -1, "forward": 1, "current": 0}
PRECISION = {"days": "%Y-%m-%d", "weeks": "%Y-%m", "months": "%Y-%m", "years": "%Y"}
UNITS = {word: unit for table in tables("dates") for unit, words in table["units"].items() for word in words}
COUNTS = {word: count for table in tables("dates") for word, count in table["counts"].items()}


def dated(text: str, said_on: date) -> str:
    """ "I moved last month" becomes "I moved last month (2026-02)". The person's words stay as they are."""
    folded = fold(text)
    for direction, sign in DIRECTIONS.items():
        if found := patterns("dates", direction).search(folded):
            unit, count = UNITS[found["unit"]], found.groupdict().get("count", "1")
            meant = said_on + relativedelta(**{unit: sign * (COUNTS.get(count) or int(count))})
            return f"{text} ({meant:{PRECISION[unit]}})"
    return text
