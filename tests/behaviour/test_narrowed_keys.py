"""A habit under a key such as `format/codeIndent.go`, in `context`, before any further event or job."""

import pytest

from profiles.memory.writing.preferences import set_preference

GO, PYTHON = "In go, indents with tabs", "In python, indents with spaces"
REQUEST = "Write a Go function and indent it"


@pytest.fixture
def habit(kim, indent):
    indent("    ", 5)
    indent("\t", 5, "go")
    return kim.call("GET", "/preferences/format/codeIndent.go")


def given(context):
    return {memory["text"] for memory in context["memories"]}


def test_habits_for_two_languages_do_not_clash(kim, habit):
    context = kim.context(REQUEST)
    assert given(context) >= {GO, PYTHON}
    assert context["overruled"] == []


@pytest.mark.parametrize("limit", [1, 5])
def test_a_statement_overrules_it_at_once(kim, habit, limit):
    [said] = [each for each in kim.say("I prefer spaces for indentation") if each["status"] == "active"]
    context = kim.context("In go, do I indent with tabs?", limit=limit)
    assert said["text"] in given(context)
    assert GO not in context["prompt"]
    assert context["overruled"] == [{"id": habit["id"], "by": said["id"], "reason": "source"}]


def test_the_profile_leaves_it_out_whatever_is_asked(kim, habit):
    assert GO in kim.context("What is the capital of Peru?", include_profile=True)["profile"]
    kim.say("I prefer spaces for indentation")
    assert GO not in kim.context("What is the capital of Peru?", include_profile=True)["profile"]


def test_a_statement_overrules_it_only_in_its_own_scene(kim, habit):
    set_preference(kim.person(), "format", "codeIndent", value="spaces", scenes=frozenset(["work"]))
    assert GO not in given(kim.context(REQUEST, scene="work"))
    assert GO in given(kim.context(REQUEST, scene="home"))


def test_a_stated_exception_stands_beside_the_general_statement(kim):
    set_preference(kim.person(), "format", "codeIndent", value="spaces")
    set_preference(kim.person(), "format", "codeIndent.go", value="tabs")
    context = kim.context("Which code indent in go, tabs or spaces?")
    assert (len(context["memories"]), context["overruled"]) == (2, [])


def test_a_stated_wish_to_be_asked_overrules_a_habit_for_one_operation(kim, report):
    report("confirmation", 5, operation="delete", required=False)
    [habit] = kim.memories()
    assert habit["text"] in given(kim.context(habit["text"]))
    set_preference(kim.person(), "workflow", "confirmBeforeAction", value="true")
    assert [each["id"] for each in kim.context(habit["text"])["overruled"]] == [habit["id"]]


@pytest.mark.parametrize("route", ["/preferences", "/profile", "/memories"])
@pytest.mark.parametrize(("scenes", "is_listed"), [([], False), (["work"], True)])
def test_it_is_not_listed_once_it_is_overruled_everywhere(kim, habit, route, scenes, is_listed):
    set_preference(kim.person(), "format", "codeIndent", value="spaces", scenes=frozenset(scenes))
    assert ("codeIndent.go" in str(kim.call("GET", route))) == is_listed
