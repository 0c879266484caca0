"""People and pets: a page for each."""

from functools import partial
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render, resolve_url
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from profiles.errors import Missing
from profiles.memory.privacy.deleting import notes_about, what_goes_with
from profiles.memory.writing import people_and_pets
from profiles.memory.writing.people_and_pets import Companion, companion_of, companions_of, mentions_of
from profiles.web.memory_forms import JoinForm, RenameForm
from profiles.web.pages import INVALID, PageRequest, done, person_page, require_form


@require_safe
@person_page
def people(request: PageRequest) -> HttpResponse:
    known = [each for each in companions_of(request.access) if each.current]
    groups = {
        _("People"): [each for each in known if not each.is_pet],
        _("Pets"): [each for each in known if each.is_pet],
    }
    return render(request, "people/page.html", {"groups": groups if known else {}})


@require_safe
@person_page
def person(request: PageRequest, id: UUID) -> HttpResponse:
    try:
        return _show(request, companion_of(request.access, id))
    except Missing:  # the memory that the address names has just been deleted
        return redirect("people")


@require_POST
@person_page
def rename(request: PageRequest, id: UUID) -> HttpResponse:
    form = RenameForm(companion := companion_of(request.access, id), request.POST)
    if not form.submit(partial(people_and_pets.rename_companion, request.access, id)):
        return _show(request, companion, rename_form=form)
    return done(request, _("Saved."), to=resolve_url("person-page", id))


@require_POST
@person_page
def join(request: PageRequest, id: UUID) -> HttpResponse:
    form = JoinForm(_others(request, companion := companion_of(request.access, id)), request.POST)
    if not form.submit(partial(people_and_pets.join_companions, request.access, id)):
        return _show(request, companion, join_form=form)
    return done(request, _("Joined."), to=resolve_url("person-page", id))


@require_form
@person_page
def forget(request: PageRequest, id: UUID) -> HttpResponse:
    access = request.access
    if request.method == "POST":
        people_and_pets.forget_companion(access, id)
        return done(request, _("Forgotten."), to=resolve_url("people"))
    mentioned = mentions_of(access, companion := companion_of(access, id))
    doomed = companion.memories + mentioned.memories
    context = {
        "companion": companion,
        "doomed": doomed,
        "earlier": what_goes_with(access, doomed),
        "notes": [*dict.fromkeys(mentioned.notes + notes_about(access, doomed))],
    }
    return render(request, "people/forget.html", context)


def _others(request: PageRequest, companion: Companion) -> list[Companion]:
    return [each for each in companions_of(request.access) if each.id != companion.id and each.current]


def _show(request: PageRequest, companion: Companion, **refused: Any) -> HttpResponse:
    others = _others(request, companion)
    context = {
        "companion": companion,
        "mentioned": mentions_of(request.access, companion),
        "rename_form": RenameForm(companion),
        "join_form": JoinForm(others) if others else None,
        "back": resolve_url("person-page", companion.id),
    }
    return render(request, "people/person.html", context | refused, status=INVALID if refused else 200)
