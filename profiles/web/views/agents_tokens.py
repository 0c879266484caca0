"""Personal tokens. A new one is shown in the answer to the form, since a redirect would have to store it."""

import json
import shutil
import sysconfig
from urllib.parse import urlsplit
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from profiles.access.connections import mcp_address, site_address
from profiles.access.grants import agent_of
from profiles.access.tokens import confirm_token, make_personal_token, revoke_personal_token, rotate_personal_token
from profiles.errors import Invalid
from profiles.models import Agent
from profiles.web.agent_forms import TokenForm
from profiles.web.oauth.addresses import LOOPBACK
from profiles.web.pages import INVALID, PageRequest, panel, person_page, require_form


@person_page
@require_POST
def make(request: PageRequest) -> HttpResponse:
    form = TokenForm(request.POST)
    if form.is_valid():
        chosen = form.cleaned_data
        try:
            made = make_personal_token(
                request.access, name=chosen["name"], scopes=chosen["rights"], default_scene=chosen["default_scene"]
            )
        except Invalid as refusal:
            form.refuse(refusal)
        else:
            return _show(request, *made)
    return panel(request, "agents/token_form.html", {"form": form}, title=_("Make a token"), status=INVALID)


@person_page
@require_form
def rotate(request: PageRequest, id: UUID) -> HttpResponse:
    agent = agent_of(request.access, id)
    if request.method != "POST":
        return render(request, "agents/token_rotate.html", {"agent": agent})
    return _show(request, agent, rotate_personal_token(request.access, id))


@person_page
@require_form
def revoke(request: PageRequest, id: UUID) -> HttpResponse:
    if request.method != "POST":
        return render(request, "agents/token_revoke.html", {"agent": agent_of(request.access, id)})
    revoke_personal_token(request.access, id)
    messages.success(request, _("The token no longer works."))
    return redirect("agents")


@person_page
@require_POST
def confirm(request: PageRequest, id: UUID) -> HttpResponse:
    confirm_token(request.access, id)
    messages.success(request, _("The token works again."))
    return redirect("agents")


def configurations(request: PageRequest, token: str) -> dict[str, str]:
    """For an MCP client, ready to paste."""
    address, environment = mcp_address(request), {"PREFSITE_URL": site_address(request), "PREFSITE_TOKEN": token}
    servers = {
        "over_http": {"type": "http", "url": address, "headers": {"Authorization": f"Bearer {token}"}},
        "over_stdio": {"command": _command(request), "args": ["mcp"], "env": environment},
    }
    return {"mcp_address": address} | {
        way: json.dumps({"mcpServers": {"prefsite": server}}, indent=2, ensure_ascii=False)
        for way, server in servers.items()
    }


def _command(request: PageRequest) -> str:
    """In full for a browser on the server's own computer, since a virtual environment is not on a client's PATH."""
    is_here = request.META.get("REMOTE_ADDR") in LOOPBACK and urlsplit(site_address(request)).hostname in LOOPBACK
    return (is_here and shutil.which("prefsite", path=sysconfig.get_path("scripts"))) or "prefsite"


def _show(request: PageRequest, agent: Agent, token: str) -> HttpResponse:
    context = {"agent": agent, "token": token} | configurations(request, token)
    return panel(request, "agents/token.html", context, title=_("Your new token"))
