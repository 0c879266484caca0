"""A memory: why it is known, and the means to change it."""

from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import render, resolve_url
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from profiles.behaviour.patterns import grounds_of
from profiles.index.opened import OpenMemory, Sharing
from profiles.memory.history import undoing
from profiles.memory.history.outcomes import watching
from profiles.memory.privacy import deleting
from profiles.memory.privacy.audience import audience_of, uses_of
from profiles.memory.reading.memories import earlier_versions, histories, memories_of, memory_of
from profiles.memory.writing import editing, switching
from profiles.memory.writing.switching import Switch
from profiles.models import Status
from profiles.recall.ineffective import idle_among
from profiles.web.memory_forms import AudienceForm, EditForm
from profiles.web.pages import INVALID, PageRequest, done, part, person_page, problem, require_form, way_back

LATEST = 20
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
        "grounds": grounds_of(access, [found]).get(id),
        "idle": idle_among(access, [found]),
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
    with watching(access) as outcome:
        is_saved = form.submit(lambda **changes: editing.edit(access, id, editing.Edit(**changes)))
    if is_saved:
        return done(request, _("Saved."), replaced=outcome.replaced)
    context = {"memory": found, "form": form, "back": way_back(request)}
    return part(
        request, "memories/edit.html", context, title=_("Edit a memory"), status=INVALID if form.errors else 200
    )


@require_POST
@person_page
def switch(request: PageRequest, id: UUID, how: str) -> HttpResponse:
    if how not in SWITCHED:
        raise Http404
    with watching(request.access) as outcome:
        switched = switching.switch(request.access, id, Switch(how))
    if how == Switch.RESUME and not switched.is_active:
        return done(request, _("It is not in use, since another memory takes its place. Its page says which."))
    return done(request, str(SWITCHED[Switch(how)]), replaced=outcome.replaced)


@require_POST
@person_page
def share(request: PageRequest, id: UUID) -> HttpResponse:
    memory_of(request.access, id)
    if not (form := AudienceForm(request.POST)).is_valid():
        return problem(request, _("Choose who may see it."), 400)
    sharing = form.cleaned_data["sharing"]
    editing.edit(request.access, id, editing.Edit(sharing=sharing, sensitive=sharing == Sharing.HEARD or None))
    return done(request, _("Saved."), to=resolve_url("memory", id))


@require_POST
@person_page
def undo(request: PageRequest, id: UUID) -> HttpResponse:
    restored = undoing.undo(request.access, id)
    return done(request, _("Undone."), to="" if "next" in request.POST else resolve_url("memory", restored.id))


@require_form
@person_page
def delete(request: PageRequest, id: UUID) -> HttpResponse:
    if request.method == "POST":
        deleting.delete(request.access, id)
        return done(request, _("Deleted."))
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
