"""What people themselves said of their memories, and what the checks on a language model dropped."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date

from django.db.models import Sum

from profiles.memory.writing.asking import ASKED
from profiles.models import Action, Tally

ACTS = (Action.REPLACED, Action.MERGED, ASKED)


@dataclass(frozen=True)
class Judged:
    """One source, agent or strategy."""

    name: str
    total: int
    shares: dict[Tally.Verdict, float]


def verdict_shares(*, by: str, since: date) -> list[Judged]:
    rows = Tally.objects.filter(by=by, what__in=Tally.Verdict.values, day__gte=since)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for name, what, count in rows.values_list("name", "what").annotate(total=Sum("count")).order_by("name"):
        counts[name][what] = count
    return [
        Judged(name, each.total(), {verdict: each[verdict] / each.total() for verdict in Tally.Verdict})
        for name, each in counts.items()
    ]


@dataclass(frozen=True)
class Band:
    """The judge's acts at one tenth of its confidence."""

    least: float
    most: float
    acts: list[tuple[int, float | None]]
    """For each of ACTS: how many, and the share that people undid or turned down."""


def judge_bands(*, since: date) -> list[Band]:
    """The surest first."""
    rows = Tally.objects.filter(by="judge", day__gte=since).values_list("name", "what").annotate(total=Sum("count"))
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    for tenth, what, count in rows:
        counts[int(tenth)][what] = count
    return [
        Band(
            tenth / 10,
            (tenth + 1) / 10,
            [(each[act], min(each[f"{act} rejected"] / each[act], 1) if each[act] else None) for act in ACTS],
        )
        for tenth, each in sorted(counts.items(), reverse=True)
    ]


def dropped_proposals(*, since: date) -> dict[str, int]:
    """By the check that failed, commonest first."""
    rows = Tally.objects.filter(what="dropped", by="check", day__gte=since)
    return dict(rows.values_list("name").annotate(total=Sum("count")).order_by("-total"))
