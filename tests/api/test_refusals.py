import json

import limits
import pytest
from django.test import Client

from profiles.models import Agent, Profile
from tests.api.routes import operations

USER = {"role": "user", "content": "I keep bees"}


def nested(depth):
    return b'{"text": "x", "metadata": ' + b'{"a":' * (depth - 1) + b"1" + b"}" * depth


@pytest.mark.parametrize(
    ("route", "body", "field", "cause"),
    [
        ("/conversations", {}, "messages", "required"),
        ("/conversations", {"messages": "hi"}, "messages", "list"),
        ("/conversations", {"messages": [None]}, "messages", "null"),
        ("/conversations", {"messages": [{"role": "robot", "content": "x"}]}, "messages", "role"),
        ("/conversations", {"messages": [{"role": "user"}]}, "messages", "content"),
        ("/conversations", {"messages": [{"role": "user", "content": 7}]}, "messages", "string"),
        ("/conversations", {"messages": [{"role": "user", "content": [{"type": "text"}]}]}, "messages", "part"),
        ("/conversations", {"messages": [USER] * 1001}, "messages", "1000"),
        ("/conversations", {"messages": [USER], "occurred_at": "last week"}, "occurred_at", "format"),
        ("/conversations", {"messages": [USER], "occurred_at": "0001-01-01T00:00:00Z"}, "occurred_at", "1900"),
        ("/conversations", {"messages": [USER], "scene": ["work"]}, "scene", "string"),
        ("/conversations", {"messages": [{"content": "I keep bees"}]}, "messages", "role"),
        ("/conversations", {"messages": [{"type": "TextMessage", "content": "I keep bees"}]}, "messages", "role"),
        ("/conversations", {"messages": [{"role": "user", "parts": [7]}]}, "messages", "part"),
        ("/conversations", {"messages": [USER | {"name": "a"}, USER | {"name": "b"}]}, "speaker", "several"),
        ("/conversations", {"messages": [USER | {"name": "a"}], "speaker": "b"}, "speaker", "No user turn"),
        ("/conversations", {"messages": [USER], "metadata": "web"}, "metadata", "dictionary"),
        ("/conversations", b"{", "detail", "JSON"),
        ("/conversations", b"\xff\xfe{}", "detail", "utf-8"),
        ("/conversations", b"[]", "detail", "object"),
        ("/context", {"query": None}, "query", "null"),
        ("/context", {"query": "x", "limit": -1}, "limit", "0"),
        ("/memories", {"text": " "}, "text", "blank"),
        ("/memories", {"text": "x" * 2001}, "text", "2000"),
        ("/memories", {"text": "4111 1111 1111 1111"}, "text", "secrets"),
        ("/memories", {"text": "x", "confidence": "NaN"}, "confidence", "number"),
        ("/memories", {"text": "x", "scenes": "work"}, "scenes", "list"),
        ("/memories", b'{"text": "x", "metadata": {"n": 1e999}}', "metadata", "large"),
        pytest.param("/memories", nested(33), "metadata", "32", id="33 deep"),
        pytest.param("/memories", nested(50_000), "detail", "32", id="50,000 deep"),
        ("/portal-link", {"return_url": "javascript:alert(1)"}, "return_url", "http"),
    ],
)
def test_bad_input_names_the_field_and_the_cause_and_stores_nothing(kim, route, body, field, cause):
    response = kim.request("POST", route, body)
    assert response.status_code == 400
    assert cause in json.dumps(response.json()[field])
    assert not Profile.objects.exists()


@pytest.mark.parametrize(
    "body", [nested(32), b'\xef\xbb\xbf{"text": "x"}', {"text": "x" * 2000}], ids=["deep", "bom", "long"]
)
def test_input_at_the_edge_is_taken(kim, body):
    assert kim.request("POST", "/memories", body).status_code == 201


@pytest.mark.parametrize(
    "query", ["status=gone", "kind=wish", "section=x", "offset=-1", "cursor=7", "cursor=%C3%A9", "state=all"]
)
def test_a_bad_filter_is_named(kim, query):
    assert list(kim.request("GET", f"/memories?{query}").json()) == [query.partition("=")[0]]


def test_every_route_names_an_unknown_query_parameter_and_does_nothing(kim):
    [bees] = kim.say("I keep bees")
    for method, route, body in operations(id=bees["id"], conversation_id="1", category="ui", key="theme"):
        response = kim.request(method, f"{route}?dry_run=1", body)
        assert (response.status_code, list(response.json())) == (400, ["dry_run"]), (method, route)
    assert kim.texts("all") == ["I keep bees"]


@pytest.mark.parametrize("broken", ["\ud83d", "\0"], ids=["half an emoji", "NUL"])
def test_half_an_emoji_or_a_nul_refuses_nothing(kim, broken):
    [bees] = kim.say(f"I keep bees. {broken}", conversation_id=broken, scene=f"a{broken}", metadata={broken: [broken]})
    assert bees["metadata"] == {"\ufffd": ["\ufffd"]}
    assert "bees" in kim.context(f"What should I plant for my bees? {broken}", scene=f"a{broken}")["prompt"]
    assert kim.note(f"User plays chess 🙂{broken}")["text"] == "User plays chess 🙂\ufffd"
    kim.call("DELETE", "/conversations/%00")
    assert kim.texts() == ["User plays chess 🙂\ufffd"]


def test_the_limit_on_memories_refuses_the_whole_write(kim, tune):
    tune(most_memories=2)
    kim.say("I keep bees")
    response = kim.request(
        "POST", "/conversations", {"messages": [{"role": "user", "content": "I like figs. I play the cello."}]}
    )
    assert (response.status_code, kim.texts()) == (400, ["I keep bees"])
    assert "limit of 2" in response.json()["memories"][0]


@pytest.mark.parametrize("authorization", ["", "Bearer", "Bearer wrong", "Basic a2ltOmtpbQ==", "Bearer é"])
def test_a_call_needs_a_token(kim, authorization):
    response = kim.request("GET", "/memories", Authorization=authorization)
    assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")


def test_a_switched_off_agent_is_refused(kim):
    Agent.objects.update(is_active=False)
    assert kim.request("GET", "/memories").status_code == 401


def test_a_browsers_sign_in_is_no_token(signed_in):
    assert signed_in.get("/api/v1/users/kim/memories").status_code == 401


def test_each_agent_has_its_own_allowance(kim, other_agent, settings):
    settings.PREFSITE_RATE_LIMIT = limits.parse("2/hour")
    *allowed, refused = (kim.request("GET", "/memories") for _ in range(3))
    assert [response.status_code for response in (*allowed, refused)] == [200, 200, 429]
    assert "2 per 1 hour" in refused.json()["detail"]
    assert int(refused["Retry-After"]) > 0
    assert other_agent.request("GET", "/memories").status_code == 200


@pytest.mark.parametrize("path", ["users/kim/memories/", "users/a/b/memories", "users/kim/memories/7"])
def test_an_unknown_route_is_a_404_in_json(db, path):
    response = Client(enforce_csrf_checks=True).post(f"/api/v1/{path}")
    assert (response.status_code, list(response.json())) == (404, ["detail"])
