"""Django as WSGI behind a2wsgi, which keeps its database connections between requests and is twice as quick."""

import json
import os
from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "prefsite.settings")
django: Any = WSGIMiddleware(get_wsgi_application(), workers=16)  # type: ignore[arg-type]


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    """Reads each body whole first. Left to a2wsgi, a chunked one reads as empty and a dropped one as short."""
    if scope["type"] != "http":
        return await django(scope, receive, send)  # type: ignore[no-any-return]
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if int(dict(scope["headers"]).get(b"content-length", 0)) > limit:
        return await _refuse(send, limit)
    body, more = bytearray(), True
    while more:
        message = await receive()
        if message["type"] == "http.disconnect":
            return None
        body += message.get("body", b"")
        more = message.get("more_body", False)
        if len(body) > limit:
            return await _refuse(send, limit)

    async def replay() -> dict[str, Any]:
        return {"type": "http.request", "body": bytes(body)}

    headers = [header for header in scope["headers"] if header[0] not in (b"content-length", b"transfer-encoding")]
    await django({**scope, "headers": [*headers, (b"content-length", b"%d" % len(body))]}, replay, send)
    return None


async def _refuse(send: Any, limit: int) -> None:
    body = json.dumps({"detail": f"The request is larger than the limit of {limit // 2**20} MB."}).encode()
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": body})
