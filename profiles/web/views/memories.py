"""My memory: browse, search, add, and act on many at once."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render, resolve_url
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from profiles.memory.history.outcomes import watching
from profiles.memory.privacy.deleting import notes_about, what_goes_with
from profiles.memory.reading.memories import memory_of
from profiles.memory.reading.portrait import part_of
from profiles.memory.reading.searching import Search, search
from profiles.memory.writing.remembering import remember
from profiles.memory.writing.switching import Switch, delete_many, switch_many
from profiles.recall.ineffective import idle_among
from profiles.web.memory_forms import CANCEL, DELETE, DELETE_FOR_GOOD, PAGE, AddForm, ManyForm, SearchForm
from profiles.web.pages import (
    INVALID,
    PageRequest,
    done,
    person_page,
    problem,
    query_behind,
    require_form,
    search_in,
    searching_for,
    way_back,
)

IN_THE_CLEAR = ("section", "status", "kind", "part")
"""A link may choose these. Whatever holds the person's words is posted."""


@require_form
@person_page
def memories(request: PageRequest) -> HttpResponse:
    if request.method != "POST":
        return _show(request)
    form = SearchForm(request.access, request.POST)
    return searching_for(request, "memories", form.cleaned_data) if form.is_valid() else _show(request, search=form)


@require_POST
@person_page
def add(request: PageRequest) -> HttpResponse:
    form = AddForm(request.POST)
    with watching(request.access) as outcome:
        is_stored = form.submit(lambda **fields: remember(request.access, **fields))
    if not is_stored:
        return _show(request, form=form)
    announcement = (
        _("Added.") if outcome.learnt or outcome.unused else _("That was known already, and is now confirmed.")
    )
    return done(request, announcement, to=resolve_url("memories"), replaced=outcome.replaced)


@require_POST
@person_page
def many(request: PageRequest) -> HttpResponse:
    access, form = request.access, ManyForm(request.POST)
    if not form.is_valid():
        return problem(request, " ".join(str(error) for errors in form.errors.values() for error in errors), 400)
    ticked, how = form.cleaned_data["ticked"], form.cleaned_data["how"]
    if how == CANCEL:
        return _show(request, ticked=ticked)
    if how == DELETE:
        doomed = [memory_of(access, each) for each in ticked]
        asked = {"earlier": what_goes_with(access, doomed), "notes": notes_about(access, doomed)}
        return _show(request, ticked=ticked, doomed=doomed, **asked)
    if how == DELETE_FOR_GOOD:
        delete_many(access, ticked)
        return done(request, _("Deleted."))
    with watching(access) as outcome:
        count = switch_many(access, ticked, Switch(how))
    changed = ngettext("Changed %(count)d memory.", "Changed %(count)d memories.", count) % {"count": count}
    unchanged = _("Nothing changed: they were so already, or are earlier versions.")
    return done(request, changed if count else unchanged, replaced=outcome.replaced)


def _show(request: PageRequest, **shown: Any) -> HttpResponse:
    access, address = request.access, query_behind(request)
    wanted = {name: address.get(name, "") for name in IN_THE_CLEAR} | search_in(request, address)
    context = {"form": AddForm(), "search": SearchForm(access, wanted)} | shown
    found = []
    if context["search"].is_valid():
        filters = dict(context["search"].cleaned_data)
        part = filters.pop("part")
        found = [memory for memory in search(access, Search(**filters)) if part in ("", part_of(memory))]
    page = Paginator(found, PAGE).get_page(address.get("page"))
    context |= {
        "page": page,
        "idle": idle_among(access, list(page)),
        "address": address,
        "back": way_back(request) if request.method == "POST" else request.get_full_path(),
    }
    has_errors = context["form"].errors or context["search"].errors
    return render(request, "memories/page.html", context, status=INVALID if has_errors else 200)
