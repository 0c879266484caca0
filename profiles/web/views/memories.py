"""My memory: what is known, why, and the means to change it."""

from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from profiles.errors import Invalid
from profiles.index.opened import CURRENT
from profiles.language.labels import Section
from profiles.memory import deleting, editing
from profiles.memory.reading import earlier_versions, histories, memories_of, memory_of
from profiles.memory.remembering import remember
from profiles.web.forms import MemoryForm
from profiles.web.pages import INVALID, PageRequest, done, part, person_page

PAGE = 50
CARD = "memories/card.html"


@require_safe
@person_page
def memories(request: PageRequest) -> HttpResponse:
    return render(request, "memories/page.html", _listing(request, MemoryForm()))


@require_safe
@person_page
def memory(request: PageRequest, id: UUID) -> HttpResponse:
    found = memory_of(request.access, id)
    if request.htmx:
        return render(request, CARD, {"memory": found, "focus": True})
    context = {
        "memory": found,
        "history": histories(request.access, [found])[id],
        "earlier": earlier_versions(request.access, found),
    }
    return render(request, "memories/detail.html", context)


@require_POST
@person_page
def add(request: PageRequest) -> HttpResponse:
    form = MemoryForm(request.POST)
    if form.is_valid():
        try:
            remember(request.access, **form.cleaned_data)
            return done(request, _("Added."), "memories/listing.html", _listing(request, MemoryForm()))
        except Invalid as refusal:
            form.refuse(refusal)
    return part(request, "memories/listing.html", _listing(request, form), title=_("My memory"), status=INVALID)


@person_page
def edit(request: PageRequest, id: UUID) -> HttpResponse:
    found = memory_of(request.access, id)
    form = MemoryForm(
        request.POST if request.method == "POST" else None, initial={"text": found.text}, auto_id=f"{id}-%s"
    )
    form.fields["text"].widget.attrs["autofocus"] = True
    if form.is_valid():
        try:
            return done(
                request,
                _("Saved."),
                CARD,
                {"memory": editing.edit(request.access, id, editing.Edit(**form.cleaned_data))},
            )
        except Invalid as refusal:
            form.refuse(refusal)
    status = INVALID if form.is_bound else 200
    return part(request, "memories/edit.html", {"memory": found, "form": form}, title=_("Edit a memory"), status=status)


@require_POST
@person_page
def pause(request: PageRequest, id: UUID) -> HttpResponse:
    return done(request, _("Paused. No assistant is told this."), CARD, {"memory": editing.pause(request.access, id)})


@require_POST
@person_page
def resume(request: PageRequest, id: UUID) -> HttpResponse:
    return done(request, _("In use again."), CARD, {"memory": editing.resume(request.access, id)})


@person_page
def delete(request: PageRequest, id: UUID) -> HttpResponse:
    if request.method == "POST":
        deleting.delete(request.access, id)
        return done(request, _("Deleted."), "memories/deleted.html")
    found = memory_of(request.access, id)
    context = {"memory": found, "earlier": earlier_versions(request.access, found)}
    return part(request, "memories/delete.html", context, title=_("Delete a memory"))


def _listing(request: PageRequest, form: MemoryForm) -> dict[str, Any]:
    order = list(Section)
    found = sorted(memories_of(request.access, statuses=CURRENT), key=lambda each: order.index(each.content.section))
    return {"form": form, "page": Paginator(found, PAGE).get_page(request.GET.get("page"))}
