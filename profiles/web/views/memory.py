"""A memory: why it is known, and the means to change it."""

from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import render, resolve_url
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from profiles.index.opened import OpenMemory, Sharing
from profiles.memory import deleting, editing, switching, undoing
from profiles.memory.audience import audience_of, uses_of
from profiles.memory.reading import earlier_versions, histories, memories_of, memory_of
from profiles.memory.switching import Switch
from profiles.models import Status
from profiles.web.memory_forms import AudienceForm, EditForm
from profiles.web.pages import INVALID, PageRequest, done, part, person_page, problem, reloaded, require_form, way_back

LATEST = 20
CARD = "memories/card.html"
SWITCHED = {
    Switch.PAUSE: gettext_lazy("Paused. No assistant is told this."),
    Switch.RESUME: gettext_lazy("In use."),
    Switch.PIN: gettext_lazy("Pinned. It goes with every request."),
    Switch.UNPIN: gettext_lazy("Unpinned."),
    Switch.GUARD: gettext_lazy("Marked as sensitive."),
    Switch.UNGUARD: gettext_lazy("No longer marked as sensitive."),
}


@require_safe
@person_page
def memory(request: PageRequest, id: UUID) -> HttpResponse:
    access, found = request.access, memory_of(request.access, id)
    if request.htmx:
        return render(request, CARD, {"memory": found, "focus": True})
    earlier, history = earlier_versions(access, found), histories(access, [found])[id]
    uses, use_count = uses_of(access, found, limit=LATEST)
    beside = memories_of(access, statuses=[Status.ACTIVE]) if found.summary else []
    context = {
        "memory": found,
        "successor": found.successor_id and memory_of(access, found.successor_id),
        "merged_from": [each for each in earlier if each.status == Status.MERGED],
        "earlier": [each for each in earlier if each.status != Status.MERGED],
        "joined_with": [each for each in beside if each.summary == found.summary and each.id != id],
        "history": history[::-1][:LATEST],
        "older_changes": len(history[LATEST:]),
        "can_undo": undoing.can_undo(access, found),
        "uses": uses,
        "use_count": use_count,
        "audience": audience_of(access, found),
        "audience_form": AudienceForm(initial={"sharing": _sharing_of(found)}),
    }
    return render(request, "memories/detail.html", context)


@require_form
@person_page
def edit(request: PageRequest, id: UUID) -> HttpResponse:
    access, found = request.access, memory_of(request.access, id)
    form = EditForm(found, request.POST if request.method == "POST" else None)
    if form.submit(lambda **changes: editing.edit(access, id, editing.Edit(**changes))):
        return done(request, _("Saved."), CARD, {"memory": memory_of(access, id)})
    context = {"memory": found, "form": form, "back": way_back(request)}
    return part(
        request, "memories/edit.html", context, title=_("Edit a memory"), status=INVALID if form.errors else 200
    )


@require_POST
@person_page
def switch(request: PageRequest, id: UUID, how: str) -> HttpResponse:
    if how not in SWITCHED:
        raise Http404
    switched = switching.switch(request.access, id, Switch(how))
    return done(request, str(SWITCHED[Switch(how)]), CARD, {"memory": switched})


@require_POST
@person_page
def share(request: PageRequest, id: UUID) -> HttpResponse:
    memory_of(request.access, id)
    if not (form := AudienceForm(request.POST)).is_valid():
        return problem(request, _("Choose who may see it."), 400)
    sharing = form.cleaned_data["sharing"]
    editing.edit(request.access, id, editing.Edit(sharing=sharing, sensitive=sharing == Sharing.HEARD or None))
    return reloaded(request, _("Saved."), resolve_url("memory", id))


@require_POST
@person_page
def undo(request: PageRequest, id: UUID) -> HttpResponse:
    return reloaded(request, _("Undone."), resolve_url("memory", undoing.undo(request.access, id).id))


@require_form
@person_page
def delete(request: PageRequest, id: UUID) -> HttpResponse:
    if request.method == "POST":
        deleting.delete(request.access, id)
        return done(request, _("Deleted."), "memories/deleted.html")
    found = memory_of(request.access, id)
    context = {
        "memory": found,
        "earlier": deleting.what_goes_with(request.access, [found]),
        "notes": deleting.notes_about(request.access, [found]),
        "back": way_back(request),
    }
    return part(request, "memories/delete.html", context, title=_("Delete a memory"))


def _sharing_of(memory: OpenMemory) -> Sharing:
    """Who heard it matters only if it is sensitive."""
    content = memory.content
    return Sharing.ALL if content.sharing == Sharing.HEARD and not content.sensitive else content.sharing
