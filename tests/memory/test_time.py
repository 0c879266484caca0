from uuid import UUID

import pytest

from profiles.memory.writing.editing import pause
from tests.time_travel import ago


def found(kim, **body):
    return [each["text"] for each in kim.call("POST", "/memories/search", body)["results"]]


@pytest.fixture
def moved(kim):
    kim.say("I live in Ghent", occurred_at="2024-02-01T10:00:00Z")
    kim.say("I moved to Utrecht", occurred_at="2025-06-01T10:00:00Z")


def test_a_replaced_memory_was_valid_until_the_news_was_said(kim, moved):
    assert sorted((each["valid_from"], each["valid_until"]) for each in kim.memories("all")) == [
        ("2024-02-01T10:00:00Z", "2025-06-01T10:00:00Z"),
        ("2025-06-01T10:00:00Z", None),
    ]


@pytest.mark.parametrize(
    ("as_of", "believed"),
    [
        ("2024-01-31", []),
        ("2024-02-01", ["I live in Ghent"]),
        ("2025-06-01T09:00:00Z", ["I live in Ghent"]),
        ("2025-06-01", ["I moved to Utrecht"]),
    ],
)
def test_search_answers_what_was_believed_then(kim, moved, as_of, believed):
    assert found(kim, query="where do I live", as_of=as_of) == believed


def test_what_is_said_for_a_while_ends_with_it_and_stays_as_history(kim):
    kim.say("I'm on crutches for six weeks", occurred_at="2025-03-04T07:00:00+08:00")
    [memory] = kim.memories("all")
    assert (memory["status"], memory["valid_until"]) == ("faded", "2025-04-15T15:59:59Z")
    assert (found(kim, as_of="2025-04-01"), found(kim, as_of="2025-04-16")) == ([memory["text"]], [])


def test_while_it_holds_agents_are_told_until_when(kim):
    [memory] = kim.say("I'm on crutches for six weeks")
    assert f"until {memory['valid_until'][:10]}" in kim.context("Which exercise can I do on crutches?")["prompt"]


@pytest.mark.parametrize("text", ["I've been vegan for six weeks", "我吃素已经两个月了"])
def test_how_long_it_has_lasted_is_no_end(kim, text):
    assert [each["valid_until"] for each in kim.say(text)] == [None]


def test_a_wish_for_a_while_leaves_the_standing_one(kim):
    kim.say("Always answer in French", occurred_at=ago(days=60))
    kim.say("For the next two weeks, answer in German", occurred_at=ago(days=30))
    assert kim.texts() == ["Always answer in French"]


def test_an_age_is_given_with_its_date(kim):
    kim.say("I'm 34 years old", occurred_at="2024-02-01T10:00:00Z")
    assert "(age on 2024-02-01)" in kim.context("How old am I?")["prompt"]
    assert kim.call("GET", "/profile")["summary"] == "I'm 34 years old (2024-02)"


def test_search_ranks_and_filters(kim):
    kim.say("I keep bees", conversation_id="garden")
    kim.note("User plays the cello", metadata={"app": "music"})
    kim.note("User writes Go", scenes=["work"])
    assert found(kim, query="honey and hives", limit=1) == found(kim, query="养蜂", limit=1) == ["I keep bees"]
    assert found(kim, conversation_id="garden") == ["I keep bees"]
    assert found(kim, metadata={"app": "music"}) == ["User plays the cello"]
    assert found(kim, scene="home") == ["User plays the cello", "I keep bees"]


def test_search_withholds_and_logs_as_any_read_does(kim, other_agent):
    kim.say("I have epilepsy")
    pause(kim.person(), UUID(kim.say("I keep bees")[0]["id"]))
    [jazz] = kim.say("I love jazz")
    assert found(other_agent, query="bees and epilepsy", status="all") == ["I love jazz"]
    [logged] = other_agent.call("GET", "/export")["access_log"]
    assert [each["id"] for each in logged["memories"]] == [jazz["id"]]
