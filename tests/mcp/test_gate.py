"""What the SDK would bypass."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from mcp import MCPError

from tests.mcp.clients import PING, Mcp, post
from tests.servers import Server


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    settings = {"PREFSITE_RATE_LIMIT": "5/day", "PREFSITE_ALLOWED_HOSTS": ".memory.test"}
    with Server(tmp_path_factory.mktemp("strict"), **settings) as running:
        yield running


@pytest.mark.parametrize("authorization", ["", "Bearer", "Bearer wrong", "Basic a2ltOmtpbQ=="])
def test_a_call_needs_a_token(live, authorization):
    response = post(live, Authorization=authorization)
    challenge = f'Bearer resource_metadata="{live.server.url}/.well-known/oauth-protected-resource/mcp"'
    assert (response.status_code, response.headers["WWW-Authenticate"]) == (401, challenge)
    assert response.json()["error"]["message"]


def test_only_the_sites_own_pages_may_call(server, live):
    assert post(live, Origin=server.url).status_code == 200
    assert [post(live, Origin=origin).status_code for origin in ("https://other.test", "null")] == [403, 403]


def test_the_allowed_hosts_are_djangos(strict):
    api = strict.agent("Hosts")
    assert post(api, Host="eu.memory.test").status_code == 200
    refused = post(api, Host="other.test")
    assert refused.status_code == 403
    assert "PREFSITE_ALLOWED_HOSTS" in refused.json()["error"]["message"]


def test_rest_and_mcp_share_one_allowance(strict):
    api = strict.agent("Allowance")
    assert [api.request("GET", "/memories").status_code for _ in range(2)] == [200, 200]
    with ThreadPoolExecutor(10) as pool:
        responses = sorted(pool.map(post, [api] * 10), key=lambda response: response.status_code)
    assert [response.status_code for response in responses] == [200] * 3 + [429] * 7
    assert "5 per 1 day" in responses[-1].json()["error"]["message"]
    assert int(responses[-1].headers["Retry-After"]) > 0
    assert api.request("GET", "/memories").status_code == 429


def test_a_body_is_at_most_four_megabytes(live):
    full = PING.ljust(4 * 2**20)
    assert post(live, full).status_code == 200
    assert [post(live, body).status_code for body in (full + b" ", iter([full, b" "]))] == [413, 413]
    assert "4 MB" in post(live, full + b" ").json()["error"]["message"]


@pytest.mark.parametrize("version", ["2025-06-18", "2026-07-28"])
@pytest.mark.parametrize("body", [b"{", b"[]", b"\xff", b"[" * 50_000], ids=["cut", "list", "binary", "deep"])
def test_a_broken_message_is_a_400(live, body, version):
    assert post(live, body, **{"MCP-Protocol-Version": version}).status_code == 400


def test_the_log_names_the_tool_and_holds_nothing_that_was_said(server, live):
    Mcp(live).call("remember", text="User collects quokkas")
    Mcp(live).refusal("forget", memory_id="quokkas")
    post(live, b'{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": ["quokkas"]}}')
    post(live, b'{"jsonrpc": "2.0", "method": "quokkas"}')
    log = server.log.read_text()
    assert "MCP remember 200" in log
    assert not any(private in log for private in ("quokkas", live.user, live.token))


@pytest.mark.sqlite
@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_a_failure_tells_neither_the_client_nor_the_log_its_text(strict, mode):
    agent = Mcp(strict.agent(f"Failing {mode}"), mode)
    with closing(sqlite3.connect(strict.home / "data/prefsite.sqlite3")) as database:
        database.execute(
            "CREATE TRIGGER IF NOT EXISTS fault BEFORE INSERT ON profiles_memory"
            " BEGIN SELECT RAISE(ABORT, 'quokkas'); END"
        )
    with pytest.RaisesGroup(pytest.RaisesExc(MCPError, match="^Something went wrong"), flatten_subgroups=True):
        agent.call("remember", text="User collects quokkas")
    assert "IntegrityError" in strict.log.read_text()
    assert "quokkas" not in strict.log.read_text()


def test_other_commands_do_not_import_the_sdk(server):
    imported = server.run("add-agent", "Shop", PYTHONPROFILEIMPORTTIME="1").stderr
    assert "profiles.access.agents" in imported
    assert "mcp.server" not in imported
