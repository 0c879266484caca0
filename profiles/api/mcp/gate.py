"""What Django and DRF do for a REST call, and the SDK bypasses: host, origin, token, rate limit and size."""

import json
from io import BytesIO
from typing import Any, cast

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.core.handlers.asgi import ASGIRequest
from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext as _
from mcp.server.transport_security import TransportSecuritySettings
from mcp.types import INTERNAL_ERROR, INVALID_REQUEST
from rest_framework.exceptions import AuthenticationFailed, NotAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from profiles.api.authentication import AgentAuthentication
from profiles.api.failures import diagnose
from profiles.api.mcp.server import server
from profiles.api.mcp.threads import in_thread
from profiles.api.refusals import answer_refusal
from profiles.errors import Forbidden, Refusal
from profiles.models import Agent

PATH = "/mcp"

# With no sessions, each call shows its token again, and a restart costs a client nothing.
_transport = server.streamable_http_app(
    streamable_http_path=PATH,
    stateless_http=True,
    json_response=True,
    max_request_body_size=settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
    # The SDK's own lists cannot hold ALLOWED_HOSTS' patterns, so `_require_own_site` does this.
    transport_security=TransportSecuritySettings(enable_dns_rebinding_protection=False),
)


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    if scope["type"] == "http":
        try:
            scope = {**scope, "user": await in_thread(_admit, ASGIRequest(scope, BytesIO()))}
        except (Refusal, AuthenticationFailed, NotAuthenticated, RequestDataTooBig) as error:
            return await _refuse(send, cast(Response, answer_refusal(error, {})))
        except (OperationalError, InterfaceError) as error:
            failure = diagnose(error)
            return await _refuse(send, Response({"detail": str(failure.message)}, failure.status), INTERNAL_ERROR)
    return await _transport(scope, receive, send)


def _admit(request: ASGIRequest) -> Agent:
    _require_own_site(request)
    if not isinstance(agent := Request(request, authenticators=[AgentAuthentication()]).auth, Agent):
        raise NotAuthenticated
    if int(request.headers.get("Content-Length", 0)) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        raise RequestDataTooBig
    return agent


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
    headers = {**refusal.headers, "Content-Type": "application/json", "WWW-Authenticate": AgentAuthentication.keyword}
    encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
    await send({"type": "http.response.start", "status": refusal.status_code, "headers": encoded})
    await send(
        {"type": "http.response.body", "body": json.dumps({"jsonrpc": "2.0", "id": None, "error": error}).encode()}
    )
