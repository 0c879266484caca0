"""Why did the assistant say that?"""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from audit.admin.explaining import notes_in, overruled_in, served_in
from audit.admin.forms import ReasonForm, WhyForm
from audit.admin.pages import carried, carrying, show
from audit.admin.revealing import Looking, reveal
from profiles.models import Disclosure

MOST_CONTEXTS = 200


def search(request: HttpRequest) -> HttpResponse:
    form = WhyForm(request, carried(request))
    if form.is_valid() and request.method == "POST":  # so that Back leads to the results
        return redirect(reverse("admin:why", query=carrying({name: form[name].data for name in form.fields})))
    found = list(form.contexts()[:MOST_CONTEXTS]) if form.is_valid() else None
    return show(request, "why", form=form, contexts=found, most=MOST_CONTEXTS)


def context(request: HttpRequest, id: UUID) -> HttpResponse:
    row = get_object_or_404(Disclosure, id=id, route=Disclosure.Route.CONTEXT)
    served, overruled = served_in(row), overruled_in(row)
    form, words, setting = ReasonForm(request), {}, None
    if form.is_valid():
        ids = [*(each.wording for each in served if each.wording), *(each.id for each in overruled)]
        words = reveal(Looking.by(request, **form.cleaned_data), row.profile, ids, row)
        setting = row.open_or_report(row.profile)
    return show(
        request,
        "context",
        context=row,
        served=[(each, each.wording and words.get(each.wording)) for each in served],
        overruled=[(each, words.get(each.id)) for each in overruled],
        notes=[(each, words.get(UUID(each["id"]))) for each in notes_in(row)],
        defaults=(row.open_or_report(row.profile) or {}).get("defaults", []),
        setting=setting,
        form=form,
    )
