from datetime import timedelta

import pytest
from django.utils import timezone

from profiles.memory.privacy.choices import set_privacy
from profiles.memory.writing.editing import pause, resume
from profiles.memory.writing.remembering import remember
from profiles.models import Profile, Question
from profiles.questions.answering import answer
from profiles.questions.listing import questions_of
from profiles.upkeep import upkeep
from tests.clients import AgentApi
from tests.time_travel import ago

TEACHER, NURSE = "I'm a teacher", "I'm a nurse"


def questions(kim):
    return kim.call("GET", "/questions")["results"]


def reply(kim, question, choice):
    return kim.request("POST", f"/questions/{question['id']}/answer", {"choice": choice})


@pytest.fixture
def conflict(kim):
    kim.say(TEACHER)
    kim.say(NURSE)
    [question] = questions(kim)
    return question


@pytest.mark.parametrize(
    ("choice", "left"), [("yes", [NURSE]), ("changed", [NURSE]), ("no", [TEACHER]), ("both", [NURSE, TEACHER])]
)
def test_an_answer_settles_a_conflict_for_good(kim, conflict, choice, left):
    assert TEACHER in conflict["text"]
    assert reply(kim, conflict, choice).status_code == 200
    kim.call("POST", "/consolidate", {})
    assert (kim.texts(), questions(kim)) == (left, [])
    assert reply(kim, conflict, choice).status_code == 404


def test_later_puts_it_off_for_a_week(kim, conflict):
    reply(kim, conflict, "later")
    assert questions(kim) == []
    assert timedelta(days=6) < Question.objects.get().due_at - timezone.now() <= timedelta(days=7)


def test_another_choice_is_refused(kim, conflict):
    assert "yes, no, changed, both, later" in reply(kim, conflict, "maybe").json()["choice"][0]


def test_agents_are_offered_one_a_day_between_them(kim, other_agent, conflict):
    assert kim.context("Hello")["question"] == conflict
    assert (kim.context("Hello")["question"], other_agent.context("Hello")["question"]) == (None, None)
    Profile.objects.update(asked_at=timezone.now() - timedelta(hours=25))
    assert other_agent.context("Hello")["question"] == conflict


def test_only_the_person_is_asked_about_what_they_set(kim):
    remember(kim.person(), text="I live in Oslo")
    kim.note("User lives in Rome")
    [question] = questions_of(kim.person())
    assert (questions(kim), reply(kim, {"id": question.id}, "yes").status_code) == ([], 404)
    answer(kim.person(), question.id, "yes")
    assert [(memory["text"], memory["confidence"]) for memory in kim.memories()] == [("User lives in Rome", 1)]


@pytest.mark.parametrize(("choice", "left"), [("yes", ["User likes figs"]), ("no", [])])
def test_something_observed_that_keeps_recurring_is_asked_about(kim, choice, left):
    for name in "ABC":
        assert questions_of(kim.person()) == []
        AgentApi(name).note("User likes figs", source="tool_output", confidence=0.2)
    [question] = questions_of(kim.person())
    answer(kim.person(), question.id, choice)
    assert kim.texts("all") == left


@pytest.mark.parametrize(("choice", "status"), [("yes", "active"), ("changed", "faded")])
def test_an_old_memory_that_is_used_often_is_reviewed_once(kim, choice, status):
    kim.say("I like the conclusion first in your answers. I keep bees.", occurred_at=ago(days=200))
    kim.say("Please never use emojis")
    for _ in range(5):
        assert upkeep()["questions"] == 0
        kim.context("What is 2 + 2?")
    assert [upkeep()["questions"] for _ in range(2)] == [1, 0]
    [question] = questions(kim)
    assert question["text"].endswith("“I like the conclusion first in your answers”. Still true?")
    reply(kim, question, choice)
    assert "I like the conclusion first in your answers" in kim.texts(status)
    Question.objects.update(created_at=timezone.now() - timedelta(days=8))
    assert upkeep()["questions"] == 0


def test_a_newcomer_is_offered_one_choice_and_the_answer_is_a_confident_memory(kim):
    kim.say("Hello")
    question = kim.context("Write a Python function that parses dates")["question"]
    assert (question["text"], question["choices"]) == (
        "Code first, or the idea first?",
        ["code_first", "idea_first", "later"],
    )
    reply(kim, question, "idea_first")
    Profile.objects.update(asked_at=timezone.now() - timedelta(days=2))
    context = kim.context("Write a function that sorts a list")
    assert [(each["reason"], each["confidence"]) for each in context["memories"]] == [("rule", 0.9)]
    assert ("idea first" in context["prompt"], context["question"]) == (True, None)


@pytest.mark.parametrize("said", [["I prefer short answers"], ["Hello"] * 4])
def test_no_choice_is_offered_once_their_style_is_known_or_they_are_not_new(kim, said):
    for turn in said:
        kim.say(turn)
    assert kim.context("Explain tides")["question"] is None


def test_a_gap_is_asked_about_and_a_yes_is_a_rule(kim):
    kim.say("I've written Java for ten years")
    kim.say("I'm new to Rust")
    [question] = questions(kim)
    assert question["text"] == "You know Java and have started on Rust. Would comparisons with Java help?"
    reply(kim, question, "yes")
    assert "comparing it with Java" in kim.context("How do Rust lifetimes work?")["prompt"]
    assert "comparing" not in kim.context("Which wine goes with trout?")["prompt"]


@pytest.mark.parametrize("switch", [pause, resume])
def test_a_question_goes_when_the_person_settles_it_on_the_memory_itself(kim, switch):
    set_privacy(kim.person(), ask_first="always")
    kim.say("I keep bees")
    [question] = questions_of(kim.person())
    switch(kim.person(), question.memory.id)
    assert questions_of(kim.person()) == []


def test_a_bare_setting_is_asked_about_in_the_words_of_the_pages(kim):
    set_privacy(kim.person(), ask_first="always")
    kim.call("PUT", "/preferences/ui/theme", {"value": "dark"})
    assert [each.text for each in questions_of(kim.person())] == ["May this be remembered? “Theme: Dark”"]


def test_the_choice_of_style_is_withdrawn_once_they_have_said(kim):
    kim.say("Hello")
    assert kim.context("Explain tides")["question"]["kind"] == "style"
    kim.say("I prefer short answers")
    assert questions_of(kim.person()) == []
