"""One memory's provenance."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from audit.admin.charts import Chart
from audit.admin.forms import ReasonForm
from audit.admin.graph import draw
from audit.admin.pages import show
from audit.admin.provenance import family_of
from audit.admin.revealing import Looking, reveal
from audit.quality.scores import scores
from profiles.errors import Missing
from profiles.index.cache import index_of
from profiles.models import Memory


def memory(request: HttpRequest, id: UUID) -> HttpResponse:
    if not (row := Memory.objects.filter(id=id).first()):
        raise Missing(_("There is no such memory. It may have been deleted."))
    profile, family = row.profile, family_of(row)
    form, words = ReasonForm(request), {}
    if form.is_valid():
        words = reveal(Looking.by(request, **form.cleaned_data), profile, [version.memory.id for version in family])
    changes = sorted((change for version in family for change in version.changes), key=lambda change: change.id)
    own = [change for change in changes if change.memory_id == id]
    confidence = {_("Confidence"): [change.confidence for change in own]}
    return show(
        request,
        "memory",
        memory=row,
        graph=draw(family),
        chart=own and Chart(_("Confidence over time"), [change.at for change in own], confidence),
        score=scores(profile, index_of(profile).all(), only={id}).get(id),
        joined_with=row.summary and profile.memory_set.filter(summary=row.summary).exclude(id=id),
        versions=[(version.memory, words.get(version.memory.id)) for version in family],
        evidence=[(piece, words.get(piece.id)) for version in family for piece in version.evidence],
        changes=changes,
        form=form,
    )
