"""The quality dashboard. It reads snapshots and tallies, and opens nobody's memory."""

from datetime import timedelta

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from audit.admin.charts import Chart
from audit.admin.pages import PAGE_SIZE, show
from audit.models import Snapshot
from audit.quality.faults import Fault
from audit.quality.scores import Part
from audit.quality.snapshots import scored_profiles, site_figures
from audit.quality.tallies import dropped_proposals, judge_bands, verdict_shares
from audit.tasks import score_site
from profiles.models import Profile

DAYS = 90
WORST = 10


def dashboard(request: HttpRequest) -> HttpResponse:
    since = timezone.localdate() - timedelta(days=DAYS)
    snapshots = list(Snapshot.objects.filter(day__gte=since, figures__has_key="score").order_by("day"))
    worst = scored_profiles().defer("faults").order_by("score")[:WORST]
    if snapshots and Profile.objects.filter(erased_at__date__gte=snapshots[-1].day).exists():
        snapshots[-1].figures = site_figures()  # without those who have been erased since
        snapshots = [each for each in snapshots if "score" in each.figures]
    latest = snapshots[-1] if snapshots and worst else None
    judged = {"source": _("By source"), "agent": _("By agent"), "strategy": _("By strategy")}
    return show(
        request,
        "quality",
        days=DAYS,
        latest=latest,
        faults=latest and [(fault, latest.figures[fault]) for fault in Fault],
        charts=latest and _charts(snapshots),
        parts=Part.labels,
        worst=[(row, [row.parts[part] for part in Part]) for row in worst],
        verdicts=[(by, label, verdict_shares(by=by, since=since)) for by, label in judged.items()],
        bands=judge_bands(since=since),
        dropped=dropped_proposals(since=since),
    )


def faults(request: HttpRequest, name: str) -> HttpResponse:
    if name not in Fault.values:
        raise Http404
    rows = scored_profiles().filter(faults__has_key=name).order_by("score", "profile")
    page = Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))
    return show(request, "faults", title=Fault(name).label, page=page, rows=[(row, row.faults[name]) for row in page])


@require_POST
def score_now(request: HttpRequest) -> HttpResponse:
    score_site.delay()
    messages.success(request, _("Scoring has begun. Reload this page to see today's figures."))
    return redirect("admin:quality")


def _charts(snapshots: list[Snapshot]) -> list[Chart]:
    days = [snapshot.day for snapshot in snapshots]

    def series(labels: dict[str, object]) -> dict[str, list[float]]:
        return {str(label): [snapshot.figures[name] for snapshot in snapshots] for name, label in labels.items()}

    return [
        Chart(_("Scores"), days, series({"score": _("Overall"), **dict(Part.choices)})),
        Chart(_("Faults"), days, series(dict(Fault.choices)), counts=True),
    ]
