"""Line charts over time, as the coordinates that templates/admin/audit/chart.html draws."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

LEFT, RIGHT, TOP, BOTTOM = 48, 500, 12, 172


@dataclass(frozen=True)
class PlottedSeries:
    label: str
    points: list[tuple[int, int]]


@dataclass(frozen=True)
class Chart:
    title: str
    times: Sequence[date]
    """In order."""
    series: Mapping[str, Sequence[float]]
    """By label, a value for each time."""
    counts: bool = False
    """Whole numbers from 0 up, and not scores from 0 to 1."""

    @property
    def ceiling(self) -> float:
        highest = max(max(values) for values in self.series.values())
        return max(highest + highest % 2, 2) if self.counts else 1

    @property
    def ticks(self) -> list[tuple[float, int]]:
        return [(value, self._y(value)) for value in (0, self.ceiling / 2, self.ceiling)]

    @property
    def lines(self) -> list[PlottedSeries]:
        first, span = self.times[0], self.times[-1] - self.times[0]
        xs = [round(LEFT + (RIGHT - LEFT) * ((time - first) / (span or timedelta.max))) for time in self.times]
        return [
            PlottedSeries(label, list(zip(xs, map(self._y, values), strict=True)))
            for label, values in self.series.items()
        ]

    @property
    def rows(self) -> list[tuple[date, tuple[float, ...]]]:
        return list(zip(self.times, zip(*self.series.values(), strict=True), strict=True))

    def _y(self, value: float) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * value / self.ceiling)
