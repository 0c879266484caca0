"""Recall for a whole exchange, and of earlier ones."""

from datetime import date

import pytest

from profiles.language.periods import periods_in
from tests.time_travel import ago

TRACEBACK = "".join(
    f'  File "/srv/app/jobs/step_{n}.py", line {n}7, in run_{n}\n    rows = fetch(cursor)\n' for n in range(30)
)
CHORES = ["hallway", "fence", "attic", "gutters", "garage", "shed", "porch", "cellar"]


def texts(context):
    return [memory["text"] for memory in context["memories"]]


def test_a_follow_up_keeps_its_conversations_topic_and_a_new_topic_does_not(kim, other_agent):
    kim.say("I'm allergic to peanuts")
    asked = ["suggest a snack", "another one", "and one more?", "What is 17 times 23?"]
    assert ["peanuts" in kim.context(each, conversation_id="1")["prompt"] for each in asked] == [True] * 3 + [False]
    assert texts(kim.context("another one", conversation_id="2")) == []


def test_context_needs_a_query_or_messages(kim):
    assert "query" in kim.request("POST", "/context", {}).json()
    assert kim.call("POST", "/context", {"messages": [{"role": "system", "content": "Be kind"}]})["memories"] == []


def test_no_constraint_is_cut_and_the_rest_is_counted(kim):
    vital = ["I'm allergic to peanuts", "I'm allergic to sesame", "My son is allergic to eggs", "I'm pregnant"]
    for text in [*vital, "I love Thai curries", "I enjoy baking bread"]:
        kim.note(text)
    for squeeze in ({"limit": 0}, {"max_tokens": 1}):
        context = kim.context("What should I cook for dinner?", **squeeze)
        assert (sorted(texts(context)), context["omitted"]) == (sorted(vital), 2)


@pytest.mark.parametrize("asked", ["so what have you got stored on me", "Describe me", "你都知道我些什么"])
def test_an_overview_has_all_that_the_agent_may_see(kim, other_agent, asked):
    plain = ["I keep bees", "I play the oboe", "I live in Ghent", "I use Vim", "I love figs", "I have a cat"]
    for text in [*plain, "I have asthma"]:
        kim.say(text)
    assert sorted(texts(other_agent.context(asked))) == sorted(plain)
    cut = kim.context(asked, max_tokens=65)
    assert len(cut["memories"]) + cut["omitted"] == 7 > cut["omitted"] > 0


@pytest.mark.parametrize(
    "asked",
    [
        f"{TRACEBACK}Anyway, what should I eat tonight?",
        f"{TRACEBACK}Where should I eat tonight?\n{TRACEBACK}",
        "这段日志里全是连接超时和重试的记录。" * 30 + "今晚吃什么好？",
    ],
    ids=["after", "between", "Chinese"],
)
def test_a_long_request_keeps_its_question(kim, asked):
    kim.say("I'm vegan")
    assert texts(kim.context(asked)) == ["I'm vegan"]


def test_a_sensitive_memory_does_not_come_for_a_loose_likeness(kim):
    kim.say("My dog is called Fig. My mother has diabetes.")
    assert texts(kim.context("whats my dogs name")) == ["My dog is called Fig"]


def test_a_rule_for_one_language_is_shown_with_its_condition_and_fires_for_no_other(kim):
    kim.call("POST", "/memories", {"when": {"topic": "Python code"}, "then": {"instruction": "Add type hints"}})
    assert 'only about "Python code"' in kim.context("Write a Python function that sorts a list")["prompt"]
    assert texts(kim.context("Write JavaScript code that sorts a list")) == []


def test_the_recent_focus_reaches_a_request_on_its_topic(kim):
    for days, text in enumerate(
        ["Explain Kubernetes pods", "How do Kubernetes services work?", "Debug a Kubernetes ingress"]
    ):
        kim.say(text, occurred_at=ago(days=days))
    assert 'often spoken of: "Kubernetes"' in kim.context("How should I deploy a Flask app?")["prompt"]
    assert "Kubernetes" not in kim.context("Which wine goes with trout?")["prompt"]


def test_before_a_move_means_the_time_and_the_home_before_it(kim):
    kim.say("I live in Tartu", occurred_at=ago(days=90))
    kim.say("I moved to Porto", occurred_at=ago(days=30))
    assert "Tartu" not in kim.context("Where do I live?")["prompt"]
    assert f"until {ago(days=30)[:10]}" in kim.context("Where did I live before I moved?")["prompt"]


def test_the_closest_note_is_found_among_more_than_are_scored(kim, monkeypatch):
    monkeypatch.setattr("profiles.recall.past.SHORTLIST", 2)
    for place in CHORES:
        kim.say(f"Spent the afternoon clearing out the {place}.")
    kim.say("The plumber replaced the kitchen tap for 80 euros.")
    kim.say("Took the bike in for new brake pads.")
    notes = kim.context("How much did I pay to have the faucet fixed?")["notes"]
    assert any("80 euros" in note["text"] for note in notes)
    assert len(notes) <= 4


@pytest.mark.parametrize(
    ("asked", "last"),
    [
        ("what did I do in March?", ("2026-03-01", "2026-03-31")),
        ("in March last year", ("2025-03-01", "2025-03-31")),
        ("on 3 May 2023", ("2023-05-03", "2023-05-09")),
        ("last week", ("2026-06-08", "2026-06-14")),
        ("during 2024", ("2024-01-01", "2024-12-31")),
        ("去年三月我去哪了", ("2025-03-01", "2025-03-31")),
        ("what may I eat?", None),
    ],
)
def test_the_time_that_is_asked_about(asked, last):
    periods = periods_in(asked, date(2026, 6, 17))
    assert (tuple(map(str, periods[-1])) if periods else None) == last
