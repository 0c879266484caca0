"""Who can reach a person's memory, and on what terms."""

from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render, resolve_url
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from profiles.access.grants import agent_of, agents_of, change_grants, set_grant, set_revoked
from profiles.access.reach import on_try_it
from profiles.access.tokens import set_scopes
from profiles.errors import Invalid
from profiles.learning.forgetting import forget_taught, taught_by
from profiles.memory.privacy.access_log import log_of, logged_looks, withheld_from
from profiles.memory.privacy.audience import agents_in_reach
from profiles.memory.reading.memories import memories_of
from profiles.memory.writing.scenes import scenes_of
from profiles.models import Agent, Disclosure, Status
from profiles.web.agent_forms import GrantForm, TokenForm
from profiles.web.grid_form import GridForm
from profiles.web.pages import INVALID, PageRequest, done, panel, person_page, problem, require_form
from profiles.web.views.agents_tokens import configurations

FEW = 5
MOST_NAMED = 50
COLUMNS = 8


@person_page
@require_safe
def agents(request: PageRequest) -> HttpResponse:
    access = request.access
    views = [on_try_it(access, agent) for agent in agents_of(access)]
    context = {
        "agents": [view for view in views if view.agent and not view.agent.owner_id],
        "tokens": [view for view in views if view.agent and view.agent.owner_id],
        "reveals": logged_looks(access, log_of(access).filter(route=Disclosure.Route.REVEAL)[:FEW]),
        "offers_tokens": settings.PREFSITE_PERSONAL_TOKENS,
        "form": TokenForm(),
    }
    return render(request, "agents/page.html", context | configurations(request, _("YOUR_TOKEN")))


@person_page
@require_form
def grid(request: PageRequest) -> HttpResponse:
    access = request.access
    page = Paginator(agents_in_reach(access), COLUMNS).get_page(request.GET.get("page"))
    views = {each.id: on_try_it(access, each) for each in page}
    if request.method != "POST":
        form = GridForm(views, memories_of(access, statuses=[Status.ACTIVE]))
        return render(request, "agents/grid.html", {"page": page, "views": views.values(), "form": form})
    # An agent that has come since the page was drawn has no cells in it.
    form = GridForm(
        {id: view for id, view in views.items() if str(id) in request.POST.getlist("agent")}, [], request.POST
    )
    if not form.is_valid():
        return problem(request, _("Choose from the list."), 400)
    change_grants(access, changes := form.changes())
    announcement = _("Saved. It holds from the next request on.") if changes else _("Nothing was changed.")
    return done(request, announcement, to=request.get_full_path())


@person_page
@require_safe
def agent(request: PageRequest, id: UUID) -> HttpResponse:
    found = agent_of(request.access, id)
    return render(request, "agents/agent.html", _terms(request, found))


@person_page
@require_POST
def allow(request: PageRequest, id: UUID) -> HttpResponse:
    found = agent_of(request.access, id)
    form = _grant_form(request, found, request.POST)
    if form.is_valid():
        try:
            if found.owner_id:
                set_scopes(request.access, id, form.cleaned_data["rights"])
        except Invalid as refusal:
            form.refuse(refusal)
        else:
            set_grant(request.access, id, form.grant())
            return done(request, _("Saved. It holds from the next request on."), to=resolve_url("agent", id))
    return panel(
        request, "agents/terms.html", _terms(request, found) | {"form": form}, title=found.name, status=INVALID
    )


@person_page
@require_POST
def revoke(request: PageRequest, id: UUID) -> HttpResponse:
    set_revoked(request.access, id, revoked=True)
    return done(request, _("Revoked. It can neither read nor write."), to=resolve_url("agent", id))


@person_page
@require_POST
def let_back(request: PageRequest, id: UUID) -> HttpResponse:
    set_revoked(request.access, id, revoked=False)
    return done(request, _("It is let back in."), to=resolve_url("agent", id))


@person_page
@require_form
def forget(request: PageRequest, id: UUID) -> HttpResponse:
    if request.method == "POST":
        forget_taught(request.access, id)
        messages.success(request, _("Deleted."))
        return redirect("agents")
    taught = taught_by(request.access, id)
    context = {"agent": agent_of(request.access, id), "named": taught[:MOST_NAMED], "others": len(taught[MOST_NAMED:])}
    return render(request, "agents/forget.html", context)


def _terms(request: PageRequest, agent: Agent) -> dict[str, Any]:
    access = request.access
    withheld = withheld_from(access, agent)
    return {
        "agent": agent,
        "is_revoked": on_try_it(access, agent).is_revoked,
        "offers_tokens": settings.PREFSITE_PERSONAL_TOKENS,
        "form": _grant_form(request, agent),
        "logged_looks": logged_looks(access, log_of(access).filter(agent=agent)[:FEW]),
        "withheld": withheld[:FEW],
        "more_withheld": len(withheld[FEW:]),
    }


def _grant_form(request: PageRequest, agent: Agent, *data: Any) -> GrantForm:
    grant, scopes = on_try_it(request.access, agent).grant, agent.scopes if agent.owner_id else None
    return GrantForm(*data, grant=grant, scopes=scopes, scenes=scenes_of(request.access))
