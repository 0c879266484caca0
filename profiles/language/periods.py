"""The time that a request asks about: "in March", "last week", "last time", "before I moved"."""

from dataclasses import dataclass
from datetime import date, timedelta

from profiles.language.dates import LAST_DAY, MONTHS, count_of, moved, relative_date
from profiles.language.patterns import patterns
from profiles.language.text import fold

YEARS_BACK = 10
TOLD_WITHIN = timedelta(days=6)
"""People tell of a day in the week after it."""
FIRST_DAY = {"days": {}, "weeks": {"days": -6, "weekday": 0}, "months": {"day": 1}, "years": {"month": 1, "day": 1}}

Days = tuple[date, date]
"""The first and the last."""


@dataclass(frozen=True)
class Landmark:
    event: str
    is_before: bool


def periods_in(text: str, today: date) -> list[Days]:
    """A month that is named without its year is that month of each recent year."""
    folded = fold(text)
    meant = relative_date(folded, today)
    if not (found := patterns("dates", "period").search(folded)):
        return [_around(*meant)] if meant else []
    parts = {name: words for name, words in found.groupdict().items() if words}
    if "month" not in parts:
        return [_around(date(int(parts["year"]), 1, 1), "years")]
    year = int(parts["year"]) if "year" in parts else meant[0].year if meant and meant[1] == "years" else None
    month = MONTHS.get(parts["month"][:3]) or count_of(parts["month"])
    years = [year] if year else range(today.year - YEARS_BACK, today.year + 1)
    days = [moved(today, year=each, month=month, day=int(parts.get("day", 1))) for each in years]
    return [(day, day + TOLD_WITHIN) if "day" in parts else _around(day, "months") for day in days]


def landmark_in(text: str) -> Landmark | None:
    found = patterns("dates", "landmark").search(fold(text))
    return Landmark(found["event"], bool(found["before"])) if found else None


def means_last_time(text: str) -> bool:
    return bool(patterns("dates", "last_time").search(fold(text)))


def _around(day: date, unit: str) -> Days:
    return moved(day, **FIRST_DAY[unit]), moved(day, **LAST_DAY[unit])
