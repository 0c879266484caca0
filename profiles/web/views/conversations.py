"""What is kept of each conversation besides its memories."""

from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from profiles.memory import notes
from profiles.memory.conversations import conversations_of, delete_line_and_notes
from profiles.models import Agent
from profiles.web.pages import PageRequest, done, person_page, reloaded, way_back

PAGE = 20


@require_safe
@person_page
def conversations(request: PageRequest) -> HttpResponse:
    found = conversations_of(request.access)
    page = Paginator(found, PAGE).get_page(request.GET.get("page"))
    agents = Agent.objects.in_bulk({each.agent_id for each in page})
    context = {
        "page": page,
        "conversations": [(each, agents.get(each.agent_id)) for each in page],
        "to_forget": [note for each in found for note in each.notes if note.forget_at][:PAGE],
        "days": request.access.profile.details.privacy.note_days,
    }
    return render(request, "memories/conversations.html", context)


@require_POST
@person_page
def delete(request: PageRequest, lookup: str) -> HttpResponse:
    delete_line_and_notes(request.access, lookup)
    return done(request, _("Deleted."), "memories/deleted.html")


@require_POST
@person_page
def delete_note(request: PageRequest, id: UUID) -> HttpResponse:
    notes.delete_note(request.access, id)
    return done(request, _("Deleted."), "memories/deleted.html")


@require_POST
@person_page
def keep_note(request: PageRequest, id: UUID) -> HttpResponse:
    notes.keep_after_all(request.access, id)
    return reloaded(request, _("Undone."), way_back(request))
