"""One person: their memories' structure, and what an admin may do at their request."""

from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from audit.admin.forms import EraseForm, PersonForm, ReasonForm
from audit.admin.pages import PAGE_SIZE, carried, carrying, show
from audit.admin.receipts import erase_person, export_person, facts_of, receipts
from audit.quality.scores import scores
from consolidation.models import Run
from consolidation.running import consolidate
from profiles.access.reach import as_system
from profiles.index.cache import index_of
from profiles.models import Profile

RECENT_RUNS = 5


def find(request: HttpRequest) -> HttpResponse:
    form = PersonForm(request)
    if not form.is_valid():
        return show(request, "find", form=form)
    found = carrying({str(form.profile.id): form.cleaned_data["person"]})
    return redirect(reverse("admin:person", args=[form.profile.id], query=found))


def person(request: HttpRequest, id: UUID) -> HttpResponse:
    profile = get_object_or_404(Profile, id=id)
    page = Paginator(profile.memory_set.order_by("-said_at", "id"), PAGE_SIZE).get_page(request.GET.get("page"))
    scored = scores(profile, index_of(profile).all(), only={memory.id for memory in page})
    return show(
        request,
        "person",
        profile=profile,
        searched_for=carried(request).get(str(id)),
        page=page,
        memories=[(memory, scored.get(memory.id)) for memory in page],
        runs=Run.objects.filter(profile=profile).order_by("-started_at")[:RECENT_RUNS],
        receipts=receipts().filter(object_id=str(id)),
    )


@require_POST
def run(request: HttpRequest, id: UUID) -> HttpResponse:
    finished = consolidate(as_system(_living(id)), trigger=Run.Trigger.ADMIN, dry="dry" in request.POST)
    return redirect("admin:consolidation_run_change", finished.id)


def export(request: HttpRequest, id: UUID) -> HttpResponse:
    profile, form = _living(id), ReasonForm(request)
    if not form.is_valid():
        return show(request, "export", profile=profile, form=form)
    exported, _receipt = export_person(request, profile, **form.cleaned_data)
    disposition = f'attachment; filename="prefsite-export-{profile.id}-{timezone.localdate()}.json"'
    return HttpResponse(exported, content_type="application/json", headers={"Content-Disposition": disposition})


def erase(request: HttpRequest, id: UUID) -> HttpResponse:
    profile, form = _living(id), EraseForm(request)
    if not form.is_valid():
        return show(request, "erase", profile=profile, form=form, searched_for=carried(request).get(str(id)))
    return redirect("admin:receipt", erase_person(request, profile).id)


def receipt(request: HttpRequest, id: int) -> HttpResponse:
    found = get_object_or_404(receipts(), id=id)
    return show(request, "receipt", receipt=found, facts=facts_of(found))


def _living(id: UUID) -> Profile:
    return get_object_or_404(Profile, id=id, erased_at=None)
