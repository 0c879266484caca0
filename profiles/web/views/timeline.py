"""The timeline, and where each of its bars is drawn."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from profiles.memory.history.timeline import Lane, Span, timeline_of
from profiles.web.pages import PageRequest, person_page

MOST_BARS, MOST_LISTED = 8, 30
SHORTEST_STRETCH = timedelta(days=90)
HEADING, ROW = 34, 44
"""Heights, in pixels. Widths are in per cent, so that the words keep their size on a phone."""
THINNEST = 1.5


@dataclass(frozen=True)
class Bar:
    span: Span
    x: float
    width: float
    y: int


@dataclass(frozen=True)
class Drawing:
    lanes: list[tuple[Lane, int, list[Bar]]]
    ticks: list[tuple[float, date]]
    height: int


@require_safe
@person_page
def timeline(request: PageRequest) -> HttpResponse:
    life = timeline_of(request.access)
    context = {
        "drawing": draw(life.lanes, timezone.localdate()) if life.lanes else None,
        "lanes": life.lanes,
        "changes": life.changes[:MOST_LISTED],
        "older_changes": len(life.changes[MOST_LISTED:]),
        "coming": life.coming[:MOST_LISTED],
    }
    return render(request, "timeline/page.html", context)


def draw(lanes: dict[Lane, list[Span]], today: date) -> Drawing:
    """The latest of each lane. The table beside it has them all."""
    latest = {lane: spans[-MOST_BARS:] for lane, spans in lanes.items()}
    start = min(today - SHORTEST_STRETCH, *(spans[0].first for spans in latest.values()))
    stretch = today - start

    def bar(span: Span, y: int) -> Bar:
        x = min(100 * (span.first - start) / stretch, 100 - THINNEST)
        return Bar(span, round(x, 1), round(max(100 * ((span.last or today) - span.first) / stretch, THINNEST), 1), y)

    drawn, y = [], 0
    for lane, spans in latest.items():
        drawn.append((lane, y, [bar(span, y + HEADING + ROW * row) for row, span in enumerate(spans)]))
        y += HEADING + ROW * len(spans)
    return Drawing(drawn, [(100 * third / 3, start + stretch * third / 3) for third in range(4)], y)
