"""Django as WSGI behind a2wsgi, which keeps its database connections between requests and is twice as quick.

No slow client holds a shared thread. A request is read whole before it takes one, and its answer is sent afterwards.
An import or an export is too large for that, so it has a thread of its own.
"""

import asyncio
import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, closing
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote_to_bytes

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connections
from django.http import parse_cookie

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "prefsite.settings")
django: Any = get_wsgi_application()
on_shared_thread: Any = WSGIMiddleware(django, workers=16)

from profiles.api.shares import Work, turn  # noqa: E402 (these need Django to be set up)
from profiles.transfer.archives import LARGEST_ZIP  # noqa: E402
from profiles.transfer.unpacking import LARGEST_IMPORT  # noqa: E402

PERSON = re.compile(r"/api/v1/users/([^/]+)")
API_IMPORT = re.compile(r"/api/v1/users/[^/]+/import")
PAGE_IMPORT = "/privacy/import"
EXPORT = re.compile(r"/api/v1/users/[^/]+/export|/privacy/export\.\w+")
POSTED_READ = re.compile(r"/api/v1/users/[^/]+/(context|memories/search)|/v3/memories/(search/)?")
FORM_ALLOWANCE = 2**16
"""Room for a form's other fields and boundaries, beside a file of the largest size."""
STALL_SECONDS = 60

Scope = dict[str, Any]
Message = dict[str, Any]


async def application(scope: Scope, receive: Any, send: Any) -> None:
    """Left to a2wsgi, a chunked body reads as empty and a dropped one as short."""
    if not _is_utf8(scope):
        return await _refuse(send, 400, "The address must be percent-encoded UTF-8, as must the person's id in it.")
    is_import = _is_import(scope)
    limit = _largest_upload(scope) + FORM_ALLOWANCE if is_import else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if int(_header(scope, b"content-length") or 0) > limit:
        return await _refuse_size(send, limit)
    if is_import:
        return await _import(scope, receive, send, limit)
    body, more = bytearray(), True
    while more:
        message = await receive()
        if message["type"] == "http.disconnect":
            return None
        body += message.get("body", b"")
        more = message.get("more_body", False)
        if len(body) > limit:
            return await _refuse_size(send, limit)

    async def whole_body() -> Message:
        return {"type": "http.request", "body": body}

    answer = _export if EXPORT.fullmatch(scope["path"]) else _answer
    return await answer(_with_length(scope, len(body)), whole_body, send)


async def _answer(scope: Scope, receive: Any, send: Any) -> None:
    is_read = scope["method"] in ("GET", "HEAD") or POSTED_READ.fullmatch(scope["path"])
    messages: list[Message] = []

    async def keep(message: Message) -> None:
        messages.append(message)

    async with _turn(scope, Work.READ if is_read else Work.WRITE):
        await on_shared_thread(scope, receive, keep)
    await send(messages[0])
    await send({"type": "http.response.body", "body": b"".join(message["body"] for message in messages[1:])})


async def _export(scope: Scope, receive: Any, send: Any) -> None:
    async with _turn(scope, Work.TRANSFER):
        await _on_own_thread(scope, receive, send)


async def _import(scope: Scope, receive: Any, send: Any, limit: int) -> None:
    """Django checks the caller, and then seals the bytes as they arrive, which needs no turn.

    If they stop short, stall or pass the limit, its read raises an OSError.
    """
    size, own_turn = 0, AsyncExitStack()

    async def checked() -> Message:
        nonlocal size
        await own_turn.aclose()
        more = False
        try:
            message: Message = await asyncio.wait_for(receive(), STALL_SECONDS)
            size += len(message.get("body", b""))
            if message["type"] == "http.disconnect" or size > limit:
                raise ConnectionAbortedError
            more = message.get("more_body", False)
            return message
        finally:
            if not more:
                await own_turn.enter_async_context(_turn(scope, Work.TRANSFER))

    async def unless_too_large(message: Message) -> None:
        if size <= limit:
            await send(message)

    # Django reads no further than the length, and a chunked body has none: it gets one that cannot be reached.
    sized = _with_length(scope, limit + 1) if _header(scope, b"transfer-encoding") else scope
    async with own_turn:
        await own_turn.enter_async_context(_turn(scope, Work.TRANSFER))
        await _on_own_thread(sized, checked, unless_too_large)
    if size > limit:
        await _refuse_size(send, limit)


async def _on_own_thread(scope: Scope, receive: Any, send: Any) -> None:
    """The answer is sent as it is written. If the client stalls, the rest is dropped, and then the connection."""
    has_stalled = False

    async def unless_stalled(message: Message) -> None:
        nonlocal has_stalled
        try:
            if not has_stalled:
                await asyncio.wait_for(send(message), STALL_SECONDS)
        except TimeoutError:
            has_stalled = True

    await transfers(scope, receive, unless_stalled)


def _transfer(environ: Any, start_response: Any) -> Iterator[bytes]:
    try:
        with closing(django(environ | {"wsgi.input": Upload(environ["wsgi.input"])}, start_response)) as response:
            yield from response
    finally:
        connections.close_all()


# A thread is made when none is idle. With a limit, uploads that trickle could take them all.
transfers: Any = WSGIMiddleware(_transfer, workers=sys.maxsize)


@dataclass
class Upload:
    """A body that gives up its thread's database connection before it waits, since PostgreSQL has few."""

    body: Any

    def read(self, size: int) -> Any:
        connections.close_all()
        return self.body.read(size)

    def readline(self, size: int) -> Any:
        connections.close_all()
        return self.body.readline(size)


def _turn(scope: Scope, work: Work) -> AbstractAsyncContextManager[None]:
    """A caller is known by its token, its sign-in or its address. A false token is refused at little cost."""
    token = "".join(_header(scope, b"authorization").split()[-1:])
    if token:
        named = PERSON.match(scope["path"])
        return turn(work, token, named[1] if named else None)
    if session := parse_cookie(_header(scope, b"cookie")).get(settings.SESSION_COOKIE_NAME):
        return turn(work, session, "me")
    return turn(work, scope["client"] and scope["client"][0], None)


def _header(scope: Scope, name: bytes) -> str:
    return str(dict(scope["headers"]).get(name, b""), "latin-1")


def _is_utf8(scope: Scope) -> bool:
    """In `path`, every bad byte has become the same character, so two people's ids would be one."""
    try:
        unquote_to_bytes(scope["raw_path"] + b"?" + scope["query_string"]).decode()
    except UnicodeDecodeError:
        return False
    return True


def _is_import(scope: Scope) -> bool:
    is_form = _header(scope, b"content-type").startswith("multipart/form-data")
    return scope["method"] == "POST" and bool(
        API_IMPORT.fullmatch(scope["path"]) or (is_form and scope["path"] == PAGE_IMPORT)
    )


def _largest_upload(scope: Scope) -> int:
    """Most of a chat export's ZIP is pictures and sound, which are never unpacked."""
    may_be_zip = _header(scope, b"content-type").startswith(("application/zip", "multipart/form-data"))
    return LARGEST_ZIP if may_be_zip else LARGEST_IMPORT


def _with_length(scope: Scope, length: int) -> Scope:
    headers = [header for header in scope["headers"] if header[0] not in (b"content-length", b"transfer-encoding")]
    return {**scope, "headers": [*headers, (b"content-length", b"%d" % length)]}


async def _refuse_size(send: Any, limit: int) -> None:
    await _refuse(send, 413, f"The request is larger than the limit of {limit // 2**20} MB.")


async def _refuse(send: Any, status: int, detail: str) -> None:
    body = json.dumps({"detail": detail}).encode()
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
