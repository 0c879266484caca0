"""Carry MCP between a client that speaks only stdio and a running server.

The server keeps no sessions and answers in plain JSON, so a line in is one POST, and its answer is one line out.
That does not need the SDK, which takes a second to import.
"""

import json
import os
import sys
from base64 import b64encode
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

from django.core.exceptions import ImproperlyConfigured

from prefsite.environment import origin, setting

PARSE_ERROR, INTERNAL_ERROR = -32700, -32603
VERSION_KEY = "io.modelcontextprotocol/protocolVersion"
SECONDS = 120


class Bridge:
    def __init__(self, url: str, token: str, user: str | None) -> None:
        self._url, self._token = f"{url}/mcp", token
        self._query = "" if user is None else "?" + urlencode({"user": user})
        self._agreed_version = ""

    def relay(self, line: bytes) -> dict[str, Any] | None:
        """The answer to a request. A notification has none."""
        try:
            message = json.loads(line)
            headers = self._headers(message)
        except (ValueError, AttributeError, RecursionError):
            return _error(PARSE_ERROR, "A line must be one JSON-RPC message.")
        try:
            body = self._post(line, headers)
            answer: dict[str, Any] = json.loads(body) if "id" in message else {}
        except (OSError, HTTPException, ValueError) as error:
            answer = _error(INTERNAL_ERROR, f"Prefsite does not answer at {self._url}: {error}")
        if message.get("method") == "initialize":
            self._agreed_version = answer.get("result", {}).get("protocolVersion", "")
        # A call that is refused at the door is answered before its id is read.
        return answer | {"id": message["id"]} if "id" in message else None

    def _headers(self, message: Any) -> dict[str, str]:
        """From the revision of 2026-07-28 on, each message names its version, and headers repeat what routes it."""
        params = message.get("params") or {}
        name = params.get("name") or params.get("uri") or ""
        headers = {
            "Content-Type": "application/json",
            "Accept": "application/json",
            "MCP-Protocol-Version": params.get("_meta", {}).get(VERSION_KEY, self._agreed_version),
            "Mcp-Method": message.get("method"),
            "Mcp-Name": name and f"=?base64?{b64encode(name.encode()).decode()}?=",
        }
        return {header: str(value) for header, value in headers.items() if value}

    def _post(self, body: bytes, headers: dict[str, str]) -> bytes:
        request = Request(self._url + self._query, body, headers)
        request.add_unredirected_header("Authorization", f"Bearer {self._token}")
        try:
            response = urlopen(request, timeout=SECONDS)
        except HTTPError as refusal:
            if refusal.headers.get_content_type() != "application/json":
                raise
            response = refusal
        with response:
            return bytes(response.read())


def main() -> None:
    url = setting("PREFSITE_URL", origin, "", "an address with no path, such as http://localhost:8000")
    token = setting("PREFSITE_TOKEN", str.strip, "", "text")
    if not (url and token and token.isascii() and token.isprintable()):
        raise ImproperlyConfigured("Set PREFSITE_URL to the server's address, and PREFSITE_TOKEN to your token.")
    # An empty one is passed on, to be refused. As a `setting` it would count as none, which reaches everyone.
    bridge = Bridge(url, token, os.environ.get("PREFSITE_USER"))
    for line in filter(bytes.strip, sys.stdin.buffer):
        if answer := bridge.relay(line):
            sys.stdout.write(json.dumps(answer) + "\n")
            sys.stdout.flush()


def _error(code: int, message: str) -> dict[str, Any]:
    return {"jsonrpc": "2.0", "id": None, "error": {"code": code, "message": message}}
