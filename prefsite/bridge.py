"""Carry MCP between a client that speaks only stdio and a running server.

The server keeps no sessions and sends nothing unasked, so each request has exactly one answer.
"""

import asyncio
import os
from base64 import b64encode
from typing import Any

import httpx2
from django.core.exceptions import ImproperlyConfigured
from mcp import types
from mcp.client.streamable_http import streamable_http_client
from mcp.server.stdio import stdio_server
from mcp.shared.message import ClientMessageMetadata, SessionMessage

from prefsite.environment import origin, setting

VERSION_KEY = "io.modelcontextprotocol/protocolVersion"
SECONDS = 120


async def relay(url: str, token: str, user: str | None) -> None:
    query, agreed_version = {} if user is None else {"user": user}, ""
    async with (
        httpx2.AsyncClient(headers={"Authorization": f"Bearer {token}"}, params=query, timeout=SECONDS) as http,
        streamable_http_client(f"{url}/mcp", http_client=http, keep_open_on_network_error=True) as (answers, server),
        stdio_server() as (lines, client),
        client,
    ):
        async for line in lines:
            if isinstance(line, Exception):
                await client.send(_error(None, types.PARSE_ERROR, "A line must be one JSON-RPC message."))
                continue
            message = line.message.model_dump(by_alias=True)
            headers = _headers(message, agreed_version)
            await server.send(SessionMessage(line.message, ClientMessageMetadata(headers=headers)))
            if not isinstance(line.message, types.JSONRPCRequest):
                continue
            answer = await answers.receive()
            if isinstance(answer, Exception):
                raise answer
            match answer.message:
                case types.JSONRPCError(error=types.ErrorData(code=types.CONNECTION_CLOSED)):
                    answer = _error(message["id"], types.INTERNAL_ERROR, f"Prefsite does not answer at {url}.")
                case types.JSONRPCResponse(result=result) if message["method"] == "initialize":
                    agreed_version = result["protocolVersion"]
            await client.send(answer)


def _headers(message: Any, agreed_version: str) -> dict[str, str]:
    """From the revision of 2026-07-28 on, each message names its version, and headers repeat what routes it."""
    params = message.get("params") or {}
    name = params.get("name") or params.get("uri") or ""
    headers = {
        "mcp-protocol-version": params.get("_meta", {}).get(VERSION_KEY, agreed_version),
        "mcp-method": message.get("method"),
        "mcp-name": name and f"=?base64?{b64encode(name.encode()).decode()}?=",
    }
    return {header: str(value) for header, value in headers.items() if value}


def main() -> None:
    url = setting("PREFSITE_URL", origin, "", "an address with no path, such as http://localhost:8000")
    token = setting("PREFSITE_TOKEN", str.strip, "", "text")
    if not (url and token and token.isascii() and token.isprintable()):
        raise ImproperlyConfigured("Set PREFSITE_URL to the server's address, and PREFSITE_TOKEN to your token.")
    # An empty one is passed on, to be refused. As a `setting` it would count as none, which reaches everyone.
    asyncio.run(relay(url, token, os.environ.get("PREFSITE_USER")))


def _error(id: Any, code: int, message: str) -> SessionMessage:
    return SessionMessage(types.JSONRPCError(jsonrpc="2.0", id=id, error=types.ErrorData(code=code, message=message)))
