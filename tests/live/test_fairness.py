"""What a greedy or a slow caller leaves for the others, on a real server."""

import json
import re
import socket
from contextlib import ExitStack
from http.client import HTTPResponse
from urllib.parse import urlsplit

import pytest

from benchmarks.services import frozen
from tests.servers import wait_for

HONEY = "How do I harvest honey?"
FACTS = "I play the cello. I live in Oslo."


def begin(api, request, *, length=0, body=b""):
    """A connection on which a request has been sent, or its beginning."""
    connection = socket.create_connection(("127.0.0.1", urlsplit(api.server.url).port), timeout=120)
    head = f"{request} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {api.token}\r\n"
    head += "Accept: application/json\r\nContent-Type: application/json\r\n"
    connection.sendall(f"{head}Content-Length: {length}\r\n\r\n".encode() + body)
    return connection


def by_rest(user, route, body):
    return f"POST /api/v1/users/{user}/{route}", body


def by_mcp(user, tool, arguments):
    call = {"name": tool, "arguments": {"user": user} | arguments}
    return "POST /mcp", {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}


@pytest.fixture(scope="module")
def greedy(server):
    return server.agent("Greedy")


@pytest.mark.parametrize(
    ("way", "write", "read"),
    [
        (by_rest, ("conversations", {"messages": [{"role": "user", "content": FACTS}]}), "context"),
        (by_mcp, ("remember", {"text": FACTS}), "recall"),
    ],
    ids=["REST", "MCP"],
)
def test_a_read_overtakes_most_of_another_agents_64_writes(server, live, greedy, way, write, read):
    def send(api, request, content):
        body = json.dumps(content).encode()
        return stack.enter_context(begin(api, request, length=len(body), body=body))

    live.say("I keep bees")
    logged = len(server.log.read_text())
    with ExitStack() as stack:
        with frozen(server.process):  # so that all arrive at once, however slow the sender
            writers = [send(greedy, *way(f"{live.user}-{number}", *write)) for number in range(64)]
            answer = HTTPResponse(send(live, *way(live.user, read, {"query": HONEY})))
        answer.begin()
        told = json.load(answer)
        assert "bees" in (told["result"]["structuredContent"] if way is by_mcp else told)["prompt"]
        assert {each.recv(12) for each in writers} <= {b"HTTP/1.1 200", b"HTTP/1.1 201"}
    answered = re.findall(rf" ({write[0]}|{read}) 20[01] ", server.log.read_text()[logged:])
    assert len(answered) == 65
    assert answered.index(read) < 32


def test_200_uploads_that_trickle_stop_nothing(server, live):
    def begun():
        return len(list(server.home.glob("uploads/*")))

    before, start = begun(), b"Keeps axolotls\n".ljust(2**16)
    with ExitStack() as stack:
        uploads = [
            stack.enter_context(begin(live, f"POST {live.root}/import", length=len(start) + 1, body=start))
            for _ in range(200)
        ]
        wait_for(lambda: begun() == before + 200)
        assert live.http.get(f"{server.url}/healthz").status_code == 200
        assert live.request("POST", "/import", b"Keeps bees").status_code == 201
        assert "bees" in live.context(HONEY)["prompt"]
        uploads[0].sendall(b"\n")
        assert uploads[0].recv(12) == b"HTTP/1.1 201"
    wait_for(lambda: begun() == before)
    assert live.texts() == ["Keeps axolotls", "Keeps bees"]


def test_nor_do_requests_that_trickle_or_answers_that_are_not_read(live):
    large_file = "GET /static/drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js"
    with ExitStack() as stack:
        for _ in range(20):
            stack.enter_context(begin(live, f"POST {live.root}/memories", length=99, body=b"{"))
            assert stack.enter_context(begin(live, large_file)).recv(12) == b"HTTP/1.1 200"
        live.say("I keep bees")
        assert "bees" in live.context(HONEY)["prompt"]


def test_a_strangers_upload_is_refused_before_it_is_read(live):
    live.token = "wrong"
    with begin(live, f"POST {live.root}/import", length=2**28) as upload:
        assert upload.recv(12) == b"HTTP/1.1 401"


def test_several_processes_need_redis(server):
    run = server.run("serve", "--workers", "2", REDIS_URL="")
    assert (run.returncode, "--workers needs REDIS_URL" in run.stderr) == (1, True)
