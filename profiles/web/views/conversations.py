"""The line that is kept of each conversation."""

from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from profiles.conf import tuning
from profiles.memory.conversations import delete_line, lines_of
from profiles.models import Agent
from profiles.web.pages import PageRequest, done, person_page

PAGE = 30


@require_safe
@person_page
def conversations(request: PageRequest) -> HttpResponse:
    page = Paginator(lines_of(request.access), PAGE).get_page(request.GET.get("page"))
    agents = Agent.objects.in_bulk({line.agent_id for line in page})
    lines = [(line, agents.get(line.agent_id)) for line in page]
    return render(request, "memories/conversations.html", {"page": page, "lines": lines, "days": tuning().line_days})


@require_POST
@person_page
def delete(request: PageRequest, id: UUID) -> HttpResponse:
    delete_line(request.access, id)
    return done(request, _("Deleted."), "memories/deleted.html")
