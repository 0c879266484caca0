"""Django as WSGI behind a2wsgi, which keeps its database connections between requests and is twice as quick."""

import asyncio
import json
import os
import re
from contextlib import closing
from io import BytesIO
from typing import Any
from urllib.parse import unquote_to_bytes

from a2wsgi import WSGIMiddleware
from a2wsgi.wsgi import build_environ
from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "prefsite.settings")
django: Any = WSGIMiddleware(get_wsgi_application(), workers=16)  # type: ignore[arg-type]

from profiles.transfer.archives import LARGEST_ZIP  # noqa: E402 (these need Django to be set up)
from profiles.transfer.unpacking import LARGEST_IMPORT  # noqa: E402

API_IMPORT = re.compile(r"/api/v1/users/[^/]+/import")
PAGE_IMPORT = "/privacy/import"
FORM_ALLOWANCE = 2**16
"""Room for a form's other fields and boundaries, beside a file of the largest size."""
STALL_SECONDS = 60

Headers = list[tuple[bytes, bytes]]


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    """Left to a2wsgi, a chunked body reads as empty and a dropped one as short."""
    if scope["type"] != "http":
        return await django(scope, receive, send)  # type: ignore[no-any-return]
    if not _is_utf8(scope):
        return await _refuse(send, 400, "The address must be percent-encoded UTF-8, as must the person's id in it.")
    is_import = _is_import(scope)
    limit = _largest_upload(scope) + FORM_ALLOWANCE if is_import else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if int(dict(scope["headers"]).get(b"content-length", 0)) > limit:
        return await _refuse_size(send, limit)
    return await (_streamed if is_import else _buffered)(scope, receive, send, limit)


def _is_utf8(scope: dict[str, Any]) -> bool:
    """In `path`, every bad byte has become the same character, so two people's ids would be one."""
    try:
        unquote_to_bytes(scope["raw_path"] + b"?" + scope["query_string"]).decode()
    except UnicodeDecodeError:
        return False
    return True


def _is_import(scope: dict[str, Any]) -> bool:
    is_form = dict(scope["headers"]).get(b"content-type", b"").startswith(b"multipart/form-data")
    return scope["method"] == "POST" and bool(
        API_IMPORT.fullmatch(scope["path"]) or (is_form and scope["path"].startswith(PAGE_IMPORT))
    )


def _largest_upload(scope: dict[str, Any]) -> int:
    """Most of a chat export's ZIP is pictures and sound, which are never unpacked."""
    content_type = dict(scope["headers"]).get(b"content-type", b"")
    return LARGEST_ZIP if content_type.startswith((b"application/zip", b"multipart/form-data")) else LARGEST_IMPORT


async def _buffered(scope: dict[str, Any], receive: Any, send: Any, limit: int) -> None:
    body, more = bytearray(), True
    while more:
        message = await receive()
        if message["type"] == "http.disconnect":
            return
        body += message.get("body", b"")
        more = message.get("more_body", False)
        if len(body) > limit:
            await _refuse_size(send, limit)
            return
    environ = build_environ(_with_length(scope, len(body)), BytesIO(body))  # type: ignore[arg-type]
    await _answer(send, *await asyncio.get_running_loop().run_in_executor(django.executor, _whole_answer, environ))


def _whole_answer(environ: Any) -> tuple[int, Headers, bytes]:
    """In one visit to a thread. a2wsgi would go back and forth for the body, the headers and each piece."""
    started = []
    with closing(django.app(environ, lambda *start: started.extend(start))) as response:
        status, headers = started
        encoded = [(name.lower().encode(), value.strip().encode("latin-1")) for name, value in headers]
        return int(status[:3]), encoded, b"".join(response)


async def _streamed(scope: dict[str, Any], receive: Any, send: Any, limit: int) -> None:
    """Django reads as the bytes arrive. If they stop short, stall or pass the limit, its read raises an OSError."""
    size = 0

    async def checked() -> Any:
        nonlocal size
        message = await asyncio.wait_for(receive(), STALL_SECONDS)
        size += len(message.get("body", b""))
        if message["type"] == "http.disconnect" or size > limit:
            raise ConnectionAbortedError
        return message

    async def unless_too_large(message: dict[str, Any]) -> None:
        if size <= limit:
            await send(message)

    # Django reads no further than the length, and a chunked body has none: it gets one that cannot be reached.
    is_chunked = b"transfer-encoding" in dict(scope["headers"])
    await django(_with_length(scope, limit + 1) if is_chunked else scope, checked, unless_too_large)
    if size > limit:
        await _refuse_size(send, limit)


def _with_length(scope: dict[str, Any], length: int) -> dict[str, Any]:
    headers = [header for header in scope["headers"] if header[0] not in (b"content-length", b"transfer-encoding")]
    return {**scope, "headers": [*headers, (b"content-length", b"%d" % length)]}


async def _refuse_size(send: Any, limit: int) -> None:
    await _refuse(send, 413, f"The request is larger than the limit of {limit // 2**20} MB.")


async def _refuse(send: Any, status: int, detail: str) -> None:
    body = json.dumps({"detail": detail}).encode()
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
    await _answer(send, status, headers, body)


async def _answer(send: Any, status: int, headers: Headers, body: bytes) -> None:
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
