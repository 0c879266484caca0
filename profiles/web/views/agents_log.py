"""The long lists: what agents were told, and what one of them is not told."""

from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from profiles.access.grants import agent_of
from profiles.memory.privacy.access_log import log_of, logged_looks, withheld_from
from profiles.models import Disclosure
from profiles.web.pages import PageRequest, person_page

PAGE_SIZE = 25


@person_page
@require_safe
def log(request: PageRequest, id: UUID | None = None, *, admins: bool = False) -> HttpResponse:
    rows, agent = log_of(request.access), agent_of(request.access, id) if id else None
    if agent:
        rows = rows.filter(agent=agent)
    if admins:
        rows = rows.filter(route=Disclosure.Route.REVEAL)
    page = Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"agent": agent, "admins": admins, "page": page, "logged_looks": logged_looks(request.access, page)}
    return render(request, "agents/log.html", context)


@person_page
@require_safe
def withheld(request: PageRequest, id: UUID) -> HttpResponse:
    agent = agent_of(request.access, id)
    page = Paginator(withheld_from(request.access, agent), PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "agents/withheld.html", {"agent": agent, "page": page})
