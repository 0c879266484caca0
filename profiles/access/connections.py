"""Apps that a person has connected by OAuth.

allauth keeps the clients and their tokens. Here, each person's consent to a client is one agent of their own, and a
token has whatever rights that agent has now.
"""

from collections.abc import Collection
from dataclasses import replace

from allauth.idp.oidc.models import Client, Token
from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest

from profiles.access.allowances import count_call
from profiles.access.grants import set_grant
from profiles.access.reach import Access, on_try_it
from profiles.access.retractions import save_agent
from profiles.access.tokens import listed, require_offered, require_room
from profiles.language.secrets import without_secrets
from profiles.models import Agent, Scope

MCP_PATH = "/mcp"
RESOURCE_METADATA_PATH = f"/.well-known/oauth-protected-resource{MCP_PATH}"


def site_address(request: HttpRequest) -> str:
    return settings.PREFSITE_URL or request.build_absolute_uri("/").rstrip("/")


def mcp_address(request: HttpRequest) -> str:
    """What a person pastes into an app, and the one resource that a token is good for."""
    return site_address(request) + MCP_PATH


def connect_app(access: Access, *, client_id: str, name: str, scopes: Collection[Scope]) -> Agent:
    """An app that connects again is the same agent, with all that it heard and all that is kept from it."""
    access.require_person()
    require_offered()
    with access.for_writing().locked() as profile:
        if not (agent := connected_app(access, client_id)):
            require_room(profile)
            # A token from before a revocation must not pass to the new agent.
            Token.objects.filter(user=profile.user, client_id=client_id).delete()
            agent = Agent(owner=profile, client_id=client_id)
        agent.name, agent.scopes = without_secrets(name)[:100], listed(scopes)
        agent.save()
        save_agent(agent, "scopes")
    may_write = Scope.WRITE in scopes or Scope.DELETE in scopes
    grant = replace(on_try_it(access, agent).grant, may_read=Scope.READ in scopes, may_write=may_write)
    set_grant(access, agent.id, grant)
    return agent


def connected_app(access: Access, client_id: str) -> Agent | None:
    return access.profile.tokens.filter(client_id=client_id, is_active=True).first()


def agent_with_access_token(token: str, *, resource: str) -> Agent | None:
    """Counts the call against the agent's allowance. allauth refuses a token from before a change of password."""
    found = Token.objects.lookup(Token.Type.ACCESS_TOKEN, token)
    if not (found and found.user and found.is_valid() and resource in found.get_resources()):
        return None
    if agent := Agent.objects.filter(owner__user=found.user, client_id=found.client_id, is_active=True).first():
        count_call(agent)
    return agent


def unclaimed_clients() -> QuerySet[Client]:
    """Those that have registered, and that nobody has let in."""
    unclaimed: QuerySet[Client] = Client.objects.exclude(id__in=Agent.objects.values("client_id"))
    return unclaimed
