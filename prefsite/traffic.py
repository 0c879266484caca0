"""Log and count each request by its route's name, since its path holds a person's id or a sign-in token."""

import logging
import time
from collections.abc import Callable
from http import HTTPMethod
from typing import Any

from django.http import HttpRequest, HttpResponse

from prefsite import metrics

UNLOGGED = ("healthz", "metrics", "other")
METHODS = frozenset(HTTPMethod)
logger = logging.getLogger("prefsite.requests")

View = Callable[[HttpRequest], HttpResponse]


def watch_requests(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        response = get_response(request)
        seconds, status = time.perf_counter() - started, response.status_code
        method, route = _known(request.method), request.resolver_match.view_name if request.resolver_match else "other"
        metrics.count_request(method, route, status, seconds)
        if route not in UNLOGGED:
            fields = {"method": method, "route": route, "status": status, "ms": round(seconds * 1000, 1)}
            logger.info("%(method)s %(route)s %(status)d %(ms).0fms", fields)
        return response

    return middleware


def counting_mcp(scope: dict[str, Any], send: Any) -> Any:
    """MCP passes through no middleware. It logs its own calls, by tool."""
    started = time.perf_counter()

    async def counted(message: dict[str, Any]) -> None:
        if message["type"] == "http.response.start":
            metrics.count_request(_known(scope["method"]), "mcp", message["status"], time.perf_counter() - started)
        await send(message)

    return counted


def _known(method: str | None) -> str:
    return method if method in METHODS else "other"
