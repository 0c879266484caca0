import asyncio
import json
import socket
import subprocess

import pytest
from mcp import Client, StdioServerParameters

PING = '{"jsonrpc": "2.0", "id": 7, "method": "ping"}'


@pytest.fixture
def environment(server, live):
    return server.environment | {"PREFSITE_URL": server.url, "PREFSITE_TOKEN": live.token, "no_proxy": "*"}


@pytest.fixture
def bridge(server, environment):
    def bridge(*lines, **changes):
        command, text = [*server.command, "mcp"], "\n".join(lines)
        return subprocess.run(command, env=environment | changes, input=text, capture_output=True, text=True)

    return bridge


def answers(run):
    return [json.loads(line) for line in run.stdout.splitlines()]


@pytest.mark.parametrize(("mode", "is_modern"), [("auto", True), ("legacy", False)])
def test_the_official_client_works_through_it(server, live, environment, mode, is_modern):
    program, *arguments = server.command
    user = f"{live.user}明"

    async def talk():
        bridge = StdioServerParameters(command=program, args=[*arguments, "mcp"], env=environment)
        async with Client(bridge, mode=mode) as client:
            await client.call_tool("remember", {"user": user, "text": "我对花生过敏", "verbatim": True})
            return client.protocol_version, await client.read_resource(f"prefsite://users/{user}/profile")

    version, profile = asyncio.run(talk())
    assert (version >= "2026") == is_modern
    assert "花生" in profile.contents[0].text
    assert live.about(user).texts() == ["我对花生过敏"]


def test_it_prints_only_answers_and_outlives_a_bad_line(bridge):
    run = bridge('{"jsonrpc": "2.0", "method": "notifications/initialized"}', "hello", "[]", PING)
    *bad, pong = answers(run)
    assert [answer["error"]["code"] for answer in bad] == [-32700, -32700]
    assert (pong, run.stderr, run.returncode) == ({"jsonrpc": "2.0", "id": 7, "result": {}}, "", 0)


def test_a_wrong_token_is_the_requests_own_error(bridge):
    [answer] = answers(bridge(PING, PREFSITE_TOKEN="wrong"))
    assert (answer["id"], answer["error"]["message"]) == (7, "This token is unknown, or has been revoked.")


def test_a_server_that_is_down_is_named_in_each_answer(bridge):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{silent.getsockname()[1]}"
        assert [url in answer["error"]["message"] for answer in answers(bridge(PING, PING, PREFSITE_URL=url))] == [
            True
        ] * 2


@pytest.mark.parametrize("name", ["PREFSITE_URL", "PREFSITE_TOKEN"])
def test_a_missing_setting_is_named_on_stderr(bridge, name):
    run = bridge(PING, **{name: ""})
    assert (run.returncode, run.stdout) == (1, "")
    assert name in run.stderr


def test_it_does_not_import_the_site(bridge):
    imported = bridge(PING, PYTHONPROFILEIMPORTTIME="1").stderr
    assert "mcp.client" in imported
    assert "profiles.api.views" not in imported


def test_it_can_be_bound_to_one_person(bridge, live):
    live.say("I play the oboe")
    call = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "list_memories"}})
    assert "oboe" in bridge(call, PREFSITE_USER=live.user).stdout
    assert "must name a person" in answers(bridge(call, PREFSITE_USER=""))[0]["error"]["message"]
