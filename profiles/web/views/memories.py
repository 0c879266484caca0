"""My memory: browse, search, add, and act on many at once."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from profiles.memory.deleting import notes_about, what_goes_with
from profiles.memory.reading import memory_of
from profiles.memory.remembering import remember
from profiles.memory.searching import Search, search
from profiles.memory.switching import Switch, delete_many, switch_many
from profiles.web.memory_forms import DELETE, DELETE_FOR_GOOD, PAGE, AddForm, ManyForm, SearchForm
from profiles.web.pages import INVALID, PageRequest, done, person_page, problem, require_form

IN_ADDRESS = ("section", "status", "kind")
"""A link may choose these. Whatever holds the person's words is posted."""
RESULTS, LISTING = "memories/new_results.html", "memories/listing.html"


@require_form
@person_page
def memories(request: PageRequest) -> HttpResponse:
    wanted = request.POST if request.method == "POST" else {name: request.GET.get(name, "") for name in IN_ADDRESS}
    context = _listing(request, wanted)
    return _show(request, RESULTS, context, status=INVALID if context["search"].errors else 200)


@require_POST
@person_page
def add(request: PageRequest) -> HttpResponse:
    form = AddForm(request.POST)
    if form.submit(partial(remember, request.access)):
        return done(request, _("Added."), LISTING, _listing(request, {}))
    return _show(request, LISTING, _listing(request, {}) | {"form": form}, status=INVALID)


@require_POST
@person_page
def many(request: PageRequest) -> HttpResponse:
    access, form = request.access, ManyForm(request.POST)
    if not form.is_valid():
        return problem(request, " ".join(str(error) for errors in form.errors.values() for error in errors), 400)
    ticked, how = form.cleaned_data["ticked"], form.cleaned_data["how"]
    if how == DELETE:
        doomed = [memory_of(access, each) for each in ticked]
        asked = {"doomed": doomed, "earlier": what_goes_with(access, doomed), "notes": notes_about(access, doomed)}
        return _show(request, RESULTS, _listing(request, request.POST) | asked)
    if how == DELETE_FOR_GOOD:
        delete_many(access, ticked)
    else:
        switch_many(access, ticked, Switch(how))
    announcement = _("Deleted.") if how == DELETE_FOR_GOOD else _("Changed.")
    return done(request, announcement, RESULTS, _listing(request, request.POST) | {"starts_at_top": True})


def _listing(request: PageRequest, wanted: Mapping[str, Any]) -> dict[str, Any]:
    form = SearchForm(request.access, wanted)
    found = search(request.access, Search(**form.cleaned_data)) if form.is_valid() else []
    return {
        "form": AddForm(),
        "search": form,
        "page": Paginator(found, PAGE).get_page(wanted.get("page")),
        "starts_at_top": "page" in wanted,
    }


def _show(request: PageRequest, fragment: str, context: dict[str, Any], *, status: int = 200) -> HttpResponse:
    return render(request, fragment if request.htmx else "memories/page.html", context, status=status)
