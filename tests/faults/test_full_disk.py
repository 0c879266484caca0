"""A limit on the size of the server's files stands in for a full disk, since anyone may set one."""

import resource
import sqlite3
import sys
from contextlib import closing, contextmanager

import pytest
from django.db import OperationalError
from mcp import MCPError

from profiles.api.failures import Failure, diagnose
from tests.mcp.clients import Mcp

pytestmark = [pytest.mark.sqlite, pytest.mark.skipif(sys.platform != "linux", reason="prlimit is Linux's")]
FULL = "disk is full"


@pytest.fixture
def kim(live):
    live.say("I keep bees")
    return live


@contextmanager
def room_for(server, size):
    before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)
    assert server.sql("PRAGMA integrity_check") == [("ok",)]


def test_a_write_is_a_507_that_leaves_no_trace_and_works_once_there_is_room(server, kim):
    [bees] = kim.memories()
    writes = [
        ("POST", "/conversations", {"messages": [{"role": "user", "content": "I play the cello"}]}),
        ("POST", "/memories", {"text": "User likes figs"}),
        ("POST", "/import", b"Rows a boat"),
        ("DELETE", f"/memories/{bees['id']}"),
    ]
    with room_for(server, 0):
        for write in (*writes, ("DELETE",)):
            response = kim.request(*write)
            assert (response.status_code, FULL in response.json()["detail"]) == (507, True)
    assert kim.texts("all") == ["I keep bees"]
    for write in writes:
        kim.call(*write)
    assert kim.texts("all") == ["I play the cello", "Rows a boat", "User likes figs"]


def test_nothing_is_given_out_that_cannot_be_logged(server, kim):
    reads = [("POST", "/context", {"query": "How do I harvest honey?"}), ("GET", "/memories"), ("GET", "/export")]
    with room_for(server, 0):
        assert [kim.request(*read).status_code for read in reads] == [507] * 3
    assert all("bees" in kim.request(*read).text for read in reads)


def test_mcp_says_so(server, kim):
    with room_for(server, 0), pytest.RaisesGroup(pytest.RaisesExc(MCPError, match=FULL), flatten_subgroups=True):
        Mcp(kim).call("recall", query="How do I harvest honey?")
    assert "bees" in Mcp(kim).call("recall", query="How do I harvest honey?")["prompt"]


def test_pages_can_be_read_and_say_why_they_cannot_be_changed(server, kim, browser_of):
    browser = browser_of(kim)
    with room_for(server, 0):
        assert "I keep bees" in browser.get("/memory/").text
        for headers, kind in (({}, "text/html"), ({"HX-Request": "true"}, "text/plain")):
            response = browser.post("/privacy/pause", headers=headers)
            assert (response.status_code, FULL in response.text) == (507, True)
            assert response.headers["Content-Type"].startswith(kind)
    assert browser.post("/privacy/pause").status_code == 302


def test_an_upload_that_fills_the_disk_gives_its_room_back(server, kim, browser_of):
    browser, file = browser_of(kim), b"Likes figs\n" * 2**20
    with room_for(server, 2**23):
        assert kim.request("POST", "/import", file).status_code == 507
        assert browser.post("/privacy/import", files={"file": file}).status_code == 507
        assert list((server.home / "uploads").iterdir()) == []
    assert "DISK_FULL" in server.log.read_text()


@pytest.mark.parametrize(
    ("statement", "failure"), [("CREATE TABLE t (c)", Failure.DISK_FULL), ("SELECT c FROM t", Failure.UNKNOWN)]
)
def test_sqlites_own_word_for_a_full_disk_is_told_from_a_bug(statement, failure):
    with closing(sqlite3.connect(":memory:")) as database, pytest.raises(sqlite3.OperationalError) as raised:
        database.executescript(f"PRAGMA max_page_count=1; {statement}")
    error = OperationalError()
    error.__cause__ = raised.value
    assert diagnose(error) is failure
