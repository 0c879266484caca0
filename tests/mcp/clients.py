"""The official MCP client, for tests that are not async."""

import asyncio
import json
from contextlib import asynccontextmanager

import httpx
import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from tests.servers import HttpApi

MAKE_TOKEN = """
from profiles.access.reach import as_person
from profiles.access.tokens import make_personal_token
from profiles.models import User
person = as_person(User.objects.get_or_create(username={name!r})[0])
print(make_personal_token(person, name="Editor", scopes={scopes!r})[1])
"""


PING = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "ping"}).encode()


def post(api, body=PING, query="", **headers):
    usual = {"Authorization": f"Bearer {api.token}", "Content-Type": "application/json", "Accept": "application/json"}
    return httpx.post(
        f"{api.server.url}/mcp{query}", content=body, headers=usual | headers, timeout=60, trust_env=False
    )


def personal(server, name, scopes=("read", "write")):
    """REST with a new token of this person's."""
    made = server.run("shell", "--verbosity", "0", "--command", MAKE_TOKEN.format(name=name, scopes=scopes))
    assert made.returncode == 0, made.stderr
    return HttpApi(server, made.stdout.strip(), "me")


class Mcp:
    """The same caller as `api`, over MCP."""

    def __init__(self, api, mode="auto", query=""):
        self.api, self.mode, self.url = api, mode, f"{api.server.url}/mcp{query}"

    @asynccontextmanager
    async def connected(self):
        headers = {"Authorization": f"Bearer {self.api.token}"}
        async with (
            httpx2.AsyncClient(headers=headers, timeout=120, trust_env=False) as http,
            Client(streamable_http_client(self.url, http_client=http), mode=self.mode) as client,
        ):
            yield client

    def ask(self, method, *arguments):
        async def ask():
            async with self.connected() as client:
                return await getattr(client, method)(*arguments)

        return asyncio.run(ask())

    def call(self, tool, **arguments):
        return self._answer(tool, arguments, is_error=False)

    def refusal(self, tool, **arguments):
        return self._answer(tool, arguments, is_error=True)

    def _answer(self, tool, arguments, *, is_error):
        whom = {} if self.api.user == "me" else {"user": self.api.user}
        result = self.ask("call_tool", tool, whom | arguments)
        assert result.is_error == is_error, result.content
        assert json.loads(result.content[0].text) == result.structured_content
        return result.structured_content
