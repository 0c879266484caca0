"""Bytes that are not UTF-8 would all be read as one character, so that two people's ids became one."""

import json

import pytest

ZHANG, LI = "%D5%C5%C8%FD", "%C0%EE%CB%C4"


def test_an_id_that_is_not_utf_8_is_refused(live):
    live.root = f"/api/v1/users/{ZHANG}"
    written = live.request("POST", "/memories", {"text": "User keeps bees"})
    live.root = f"/api/v1/users/{LI}"
    read = live.request("GET", "/memories")
    assert (written.status_code, read.status_code) == (400, 400)
    assert "UTF-8" in read.json()["detail"]


@pytest.mark.parametrize("route", [f"/preferences/shop/{ZHANG}", f"/memories?scene={ZHANG}"])
def test_so_is_any_other_part_of_an_address(live, route):
    assert live.request("GET", route).status_code == 400


@pytest.mark.parametrize("user", ["张三", ZHANG, "\ufffd"])
def test_any_id_in_utf_8_works(live, user):
    person = live.about(live.user + user)
    person.note("User keeps bees")
    assert person.texts() == ["User keeps bees"]


@pytest.mark.parametrize("user", ["张三".encode("gbk"), rb"\ud800"])
def test_an_mcp_tool_refuses_one(live, user):
    call = {"name": "remember", "arguments": {"user": "WHO", "text": "User keeps bees"}}
    body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}).encode()
    live.root = "/mcp"
    answer = live.request("POST", "", body.replace(b"WHO", user), Accept="application/json, text/event-stream")
    assert answer.status_code == 400 or answer.json()["result"]["isError"]
