import re
from uuid import UUID

import pytest

from profiles.language.rules import Rule
from profiles.memory.writing.editing import Edit, edit
from profiles.memory.writing.remembering import remember
from tests.time_travel import ago

CODE, PERU = "Write a Python function that parses a CSV file", "What is the capital of Peru?"


def rule(kim, instruction, when=None, params=None, **fields):
    then = {"instruction": instruction, "params": params or {}}
    return kim.call("POST", "/memories", {"kind": "rule", "when": when or {}, "then": then, **fields})


def given(kim, query, **fields):
    return [memory["text"] for memory in kim.context(query, **fields)["memories"]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Whenever I ask for code, list the steps first", Rule("list the steps first", ("code_generation",))),
        ("以后写代码前先说明思路", Rule("说明思路", ("code_generation",))),
        ("每次我让你翻译，都给两个版本", Rule("给两个版本", ("translation",))),
        ("When I ask about cooking, use grams", Rule("use grams", topic="cooking")),
        ("Always cite sources when you explain things", Rule("Always cite sources", ("explanation",))),
        ("Never mention my ex", Rule("Never mention my ex", is_taboo=True)),
        ("别再提我前任", Rule("别再提我前任", is_taboo=True)),
        ("When I travel, I take the train", None),
    ],
)
def test_rules_in_speech(kim, reader, text, expected):
    assert reader.statement(text).rule == expected
    assert [memory["kind"] == "rule" for memory in kim.say(text)] == [bool(expected)]


def test_a_rule_fires_on_its_intent_given_or_worked_out_and_returns_its_params(kim):
    stored = rule(kim, "List the steps first", {"intent": ["code_generation"]}, {"temperature": 0.2})
    assert (stored["when"], stored["decay"]) == ({"intent": ["code_generation"], "topic": "", "min_turns": 0}, "none")
    context = kim.context(CODE)
    assert (context["intent"], context["params"], context["memories"][0]["reason"]) == (
        "code_generation",
        {"temperature": 0.2},
        "rule",
    )
    assert (given(kim, PERU), given(kim, PERU, intent="code_generation")) == ([], ["List the steps first"])


@pytest.mark.parametrize(
    ("query", "fires"),
    [("How long do I roast a chicken?", True), ("红烧肉怎么做？", True), (CODE, False), (PERU, False)],
)
def test_a_topic_is_matched_by_meaning(kim, query, fires):
    rule(kim, "Use grams", {"topic": "cooking"})
    assert bool(given(kim, query)) == fires


def test_a_rule_waits_for_its_turn(kim):
    rule(kim, "Recap so far", {"min_turns": 3})
    assert [bool(given(kim, PERU, conversation_id="c1")) for _ in range(4)] == [False, False, True, True]
    assert given(kim, PERU, conversation_id="c2") == given(kim, PERU) == []


@pytest.mark.parametrize(
    ("decay", "days", "confidence"), [("none", 900, 0.8), ("linear:90", 9, 0.72), ("weekly:0.1", 14, 0.648)]
)
def test_decay(kim, decay, days, confidence):
    assert rule(kim, "Recap", decay=decay, confidence=0.8, occurred_at=ago(days=days))["confidence"] == confidence


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"kind": "rule"}, "then"),
        ({"then": {}}, "then"),
        ({"then": {"instruction": "x"}, "decay": "linear:0"}, "decay"),
        ({"kind": "fact", "when": {}}, "kind"),
        ({"then": {"instruction": "x"}, "when": {"intent": "x"}}, "when"),
    ],
)
def test_a_bad_rule_is_refused(kim, body, field):
    assert list(kim.request("POST", "/memories", body).json()) == [field]


def test_a_rule_holds_no_secret(kim):
    rule(kim, "Log in with password: Tulip!2931", {"topic": "PIN is 4829"}, {"api_key": "abc"}, text="Logging in")
    # The digits may stand by chance inside an id or a time, but never alone.
    assert re.findall(r'Tulip|"abc"|(?<![0-9a-f-])4829(?![0-9a-f-])', kim.exported()) == []


def test_the_closer_fit_wins_a_clash_and_the_answer_says_so(kim):
    [detailed] = kim.say("I prefer detailed answers when I'm learning")
    [brief] = kim.say("I prefer brief answers")
    context = kim.context("Explain how DNS works")
    assert [memory["id"] for memory in context["memories"]] == [detailed["id"]]
    assert context["overruled"] == [{"id": brief["id"], "by": detailed["id"], "reason": "scene"}]
    assert given(kim, CODE) == ["I prefer brief answers"]


@pytest.mark.parametrize(("later", "reason"), [({"confidence": 0.9}, "confidence"), ({}, "recency")])
def test_then_confidence_and_recency_decide(kim, later, reason):
    rule(kim, "Be careful", params={"temperature": 0})
    rule(kim, "Be playful", params={"temperature": 1}, **later)
    context = kim.context(PERU)
    assert (context["params"], [each["reason"] for each in context["overruled"]]) == ({"temperature": 1}, [reason])


def test_what_the_person_set_beats_an_agents_rule(kim):
    remember(kim.person(), text="I prefer short answers")
    rule(kim, "Give detailed answers")
    assert [each["reason"] for each in kim.context(PERU)["overruled"]] == ["source"]


def test_pins_and_taboos_hold_in_every_scene_come_first_and_survive_any_budget(kim):
    kim.say("Whenever I ask for code, list the steps first. I prefer short answers.")
    _, cello = kim.say("Never mention my ex. I play the cello.", scene="home")
    edit(kim.person(), UUID(cello["id"]), Edit(pinned=True))
    binding = ["I play the cello", "Never mention my ex"]
    assert given(kim, CODE, scene="work")[:2] == given(kim, CODE, scene="work", max_tokens=0) == binding


def test_defaults_serve_a_stranger_and_give_way_to_their_own(kim, settings):
    settings.PREFSITE_DEFAULTS = {"language/responseLanguage": "Reply in English", "tone": "Be kind"}
    assert "Reply in English" in kim.context(PERU)["prompt"]
    kim.say("I prefer Chinese language")
    assert kim.context(PERU)["defaults"] == ["Be kind"]
