"""What Django and DRF do for a REST call, and the SDK bypasses: host, origin, token, rate limit and size."""

import json
from io import BytesIO
from typing import Any, cast
from urllib.parse import parse_qsl

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.core.handlers.asgi import ASGIRequest
from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext as _
from mcp.server.transport_security import TransportSecuritySettings
from mcp.types import INTERNAL_ERROR, INVALID_REQUEST
from rest_framework.exceptions import AuthenticationFailed, NotAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from profiles.access.agents import TOKEN_PREFIX
from profiles.access.connections import (
    MCP_PATH,
    RESOURCE_METADATA_PATH,
    agent_with_access_token,
    mcp_address,
    site_address,
)
from profiles.api.authentication import AgentAuthentication
from profiles.api.failures import diagnose
from profiles.api.mcp.caller import Caller
from profiles.api.mcp.server import server
from profiles.api.mcp.threads import in_thread
from profiles.api.refusals import answer_refusal
from profiles.errors import Forbidden, Invalid, Refusal
from profiles.models import Agent

# With no sessions, each call shows its token again, and a restart costs a client nothing.
_transport = server.streamable_http_app(
    streamable_http_path=MCP_PATH,
    stateless_http=True,
    json_response=True,
    max_request_body_size=settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
    # The SDK's own lists cannot hold ALLOWED_HOSTS' patterns, so `_require_own_site` does this.
    transport_security=TransportSecuritySettings(enable_dns_rebinding_protection=False),
)


class McpAuthentication(AgentAuthentication):
    """Also takes an OAuth access token, which no other route does."""

    def __init__(self, resource: str) -> None:
        self._resource = resource

    def authenticate_credentials(self, key: str) -> tuple[AnonymousUser, Agent]:
        if not key.startswith(TOKEN_PREFIX) and (agent := agent_with_access_token(key, resource=self._resource)):
            return AnonymousUser(), agent
        return super().authenticate_credentials(key)


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    if scope["type"] == "http":
        # Without the query, which Django would decode leniently, making two people's ids one.
        request = ASGIRequest({**scope, "query_string": b""}, BytesIO())
        try:
            scope = {**scope, "user": Caller(await in_thread(_admit, request), _bound_to(scope["query_string"]))}
        except (AuthenticationFailed, NotAuthenticated) as error:
            return await _refuse(send, _inviting_oauth(request, cast(Response, answer_refusal(error, {}))))
        except Invalid as error:
            return await _refuse(send, Response({"detail": f"{error.field}: {error.message}"}, 400))
        except (Refusal, RequestDataTooBig) as error:
            return await _refuse(send, cast(Response, answer_refusal(error, {})))
        except (OperationalError, InterfaceError) as error:
            failure = diagnose(error)
            return await _refuse(send, Response({"detail": str(failure.message)}, failure.status), INTERNAL_ERROR)
    return await _transport(scope, receive, send)


def _admit(request: ASGIRequest) -> Agent:
    _require_own_site(request)
    authentication = McpAuthentication(mcp_address(request))
    if not isinstance(agent := Request(request, authenticators=[authentication]).auth, Agent):
        raise NotAuthenticated
    if int(request.headers.get("Content-Length", 0)) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        raise RequestDataTooBig
    return agent


def _bound_to(query: bytes) -> str | None:
    """The person in `?user=`. Anything else is refused, since a slip would leave the model free to choose."""
    try:
        parameters = parse_qsl(query.decode(), keep_blank_values=True, errors="strict")
    except UnicodeDecodeError:
        raise Invalid("user", _("Must be percent-encoded UTF-8.")) from None
    match parameters:
        case []:
            return None
        case [("user", user)] if user:
            return user
    raise Invalid("user", _("The address takes one parameter, `user`, which must name a person."))


def _inviting_oauth(request: ASGIRequest, refusal: Response) -> Response:
    metadata = site_address(request) + RESOURCE_METADATA_PATH
    refusal["WWW-Authenticate"] = f'{AgentAuthentication.keyword} resource_metadata="{metadata}"'
    return refusal


def _require_own_site(request: ASGIRequest) -> None:
    try:
        host = request.get_host()
    except DisallowedHost:
        raise Forbidden(_("This host name is unknown. Set PREFSITE_URL or PREFSITE_ALLOWED_HOSTS.")) from None
    own = (f"http://{host}", f"https://{host}", *settings.CSRF_TRUSTED_ORIGINS)
    if (origin := request.headers.get("Origin")) and origin not in own:
        raise Forbidden(_("A page of another site may not call this server."))


async def _refuse(send: Any, refusal: Response, code: int = INVALID_REQUEST) -> None:
    """As a JSON-RPC error, whose message a client shows."""
    error = {"code": code, "message": refusal.data["detail"]}
    headers = {**refusal.headers, "Content-Type": "application/json"}
    encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
    await send({"type": "http.response.start", "status": refusal.status_code, "headers": encoded})
    await send(
        {"type": "http.response.body", "body": json.dumps({"jsonrpc": "2.0", "id": None, "error": error}).encode()}
    )
