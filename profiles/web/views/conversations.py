"""Conversations: what each left behind."""

from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from profiles.learning.forgetting import forget_conversation
from profiles.memory.reading.conversation_records import conversation_records
from profiles.memory.reading.conversations import delete_line_and_notes, notes_of
from profiles.memory.writing import notes
from profiles.models import Agent
from profiles.web.memory_forms import WordsForm
from profiles.web.pages import INVALID, PageRequest, done, person_page, require_form, search_in, searching_for

PAGE = 20


@require_form
@person_page
def conversations(request: PageRequest) -> HttpResponse:
    form = WordsForm(request.POST if request.method == "POST" else search_in(request, request.GET))
    if form.is_valid() and request.method == "POST":
        return searching_for(request, "lines", form.cleaned_data)
    page = Paginator(conversation_records(request.access, **form.cleaned_data), PAGE).get_page(request.GET.get("page"))
    agents = Agent.objects.in_bulk({each.agent_id for each in page})
    context = {
        "search": form,
        "page": page,
        "conversations": [(each, agents.get(each.agent_id)) for each in page],
        "to_forget": [note for note in notes_of(request.access) if note.forget_at][:PAGE],
        "days": request.access.profile.details.privacy.note_days,
    }
    return render(request, "memories/conversations.html", context, status=INVALID if form.errors else 200)


@require_POST
@person_page
def delete(request: PageRequest, lookup: str) -> HttpResponse:
    (delete_line_and_notes if "only_notes" in request.POST else forget_conversation)(request.access, lookup)
    return done(request, _("Deleted."))


@require_POST
@person_page
def delete_note(request: PageRequest, id: UUID) -> HttpResponse:
    notes.delete_note(request.access, id)
    return done(request, _("Deleted."))


@require_POST
@person_page
def keep_note(request: PageRequest, id: UUID) -> HttpResponse:
    notes.keep_after_all(request.access, id)
    return done(request, _("Undone."))
