"""The official client against a running server: by OAuth, and bound to one person."""

import asyncio
import json
import re
from html import unescape
from pathlib import Path
from urllib.parse import quote
from zipfile import ZipFile

import httpx
import httpx2
import pytest
from mcp import Client, MCPError, StdioServerParameters
from mcp.client.oauth import BrowserAuth
from mcp.client.streamable_http import streamable_http_client

from tests import databases
from tests.mcp.clients import Mcp, post
from tests.servers import HttpApi
from tests.web.forms import form_on


@pytest.fixture
def browser(live):
    """Of someone who came by a portal link."""
    with httpx.Client(base_url=live.server.url, follow_redirects=True, timeout=120, trust_env=False) as browser:
        link = live.call("POST", "/portal-link", {})["url"]
        browser.post(link, data=form_on(browser.get(link), "Open my memory"))
        yield browser


def test_an_app_is_given_one_address_and_the_person_does_the_rest(server, live, browser, tmp_path):
    live.say("I live in Tromsø. I have asthma.")
    consents = []

    def consent(url):
        consents.append(page := browser.get(url))
        fields = form_on(page, "/oauth/authorize") | {"action": "grant", "rights": ["read", "write"]}
        browser.post("/oauth/authorize", data=fields)

    auth = BrowserAuth(
        "Chatter",
        open_url=lambda url: asyncio.to_thread(consent, url),
        http_client_factory=lambda: httpx2.AsyncClient(timeout=120, trust_env=False),
    )

    def call(tool, **arguments):
        async def call():
            async with (
                httpx2.AsyncClient(auth=auth, timeout=120, trust_env=False) as http,
                Client(streamable_http_client(f"{server.url}/mcp", http_client=http)) as client,
            ):
                return (await client.call_tool(tool, arguments)).structured_content

        return asyncio.run(call())

    call("remember", text="I play the oboe", verbatim=True)
    assert "I play the oboe" in live.texts()
    assert {each["text"] for each in call("list_memories")["memories"]} == {"I live in Tromsø", "I play the oboe"}

    agent = re.search(r'href="([^"]+)"[^>]*>Chatter \(localhost\)', browser.get("/agents/").text)[1]
    assert "Tromsø" in browser.get(f"{agent}told").text

    assert server.run("backup", tmp_path / "backup.zip").returncode == 0
    with ZipFile(tmp_path / "backup.zip") as backup:
        copy = Path(backup.extract("database.sqlite3", tmp_path))
    assert databases.execute(copy, "SELECT * FROM allauth_idp_oidc_token") == [], "a restore would revive spent tokens"

    server.sql("DELETE FROM allauth_idp_oidc_token WHERE type = 'at'")
    assert call("list_memories")["memories"]
    assert len(consents) == 1, "it refreshed its token without the person"

    browser.post(f"{agent}token/revoke", data=form_on(browser.get(f"{agent}token/revoke"), "Revoke for good"))
    call("list_memories")
    assert len(consents) == 2, "once revoked, it had to ask again"


def test_the_stdio_configuration_on_the_agents_page_runs_as_it_is(live, browser):
    live.say("I live in Tromsø")
    fields = form_on(browser.get("/agents/"), "Make a token") | {"name": "Editor", "rights": ["read"]}
    blocks = re.findall(r"<pre.*?>(.*?)</pre>", browser.post("/agents/tokens", data=fields).text, re.S)
    configuration = json.loads(unescape(next(each for each in blocks if "command" in each)))["mcpServers"]["prefsite"]
    configuration["env"] |= {"PATH": "", "no_proxy": "*"}

    async def talk():
        async with Client(StdioServerParameters(**configuration)) as client:
            return await client.call_tool("list_memories", {})

    assert "Tromsø" in asyncio.run(talk()).content[0].text


def test_on_a_bound_connection_the_model_cannot_choose_whom_to_read(server, live):
    one, other = live.about(f"{live.user} 明+&"), live
    other.say("I live in Tromsø")
    bound = Mcp(HttpApi(server, live.token, "me"), query=f"?user={quote(one.user)}")
    assert not any("user" in tool.input_schema["properties"] for tool in bound.ask("list_tools").tools)
    bound.call("remember", text="I play the oboe", verbatim=True)
    assert one.texts() == ["I play the oboe"]
    assert "bound to one person" in bound.refusal("list_memories", user=other.user)["detail"]
    (own,) = bound.ask("list_resources").resources
    assert "oboe" in bound.ask("read_resource", str(own.uri)).contents[0].text
    with pytest.RaisesGroup(pytest.RaisesExc(MCPError, match="bound to one person"), flatten_subgroups=True):
        bound.ask("read_resource", f"prefsite://users/{other.user}/profile")


@pytest.mark.parametrize("query", ["?user=", "?user", "?usr=kim", "?user=kim&user=lee", "?user=%ff"])
def test_a_slip_in_the_binding_is_refused(live, query):
    refused = post(live, query=query)
    assert refused.status_code == 400
    assert refused.json()["error"]["message"].startswith("user: ")
