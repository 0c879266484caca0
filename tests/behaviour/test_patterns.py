"""From events to a memory, and back."""

from uuid import UUID

import pytest

from profiles.behaviour.follow_ups import notice_follow_up
from profiles.behaviour.patterns import decay_patterns, patterns_of
from profiles.memory.privacy.deleting import delete
from profiles.memory.writing.editing import Edit, edit, pause
from profiles.models import Change, Pattern, Question

TABS, SPACES = "In python, indents with tabs", "In python, indents with spaces"


def only_id(kim):
    [memory] = kim.memories()
    return UUID(memory["id"])


def test_three_events_make_a_pattern_and_five_apply_it(kim, indent, patterns):
    seen = []
    for _ in range(5):
        indent("\t")
        seen.append([(each["occurrences"], each["confidence"], each["applied"]) for each in patterns()])
    assert seen == [[], [], [(3, 0.7, False)], [(4, 0.75, False)], [(5, 0.8, True)]]
    memory = kim.call("GET", "/preferences/format/codeIndent")
    assert (memory["value"], memory["confidence"], memory["sensitive"]) == ("tabs", 0.8, False)
    assert TABS in kim.context("Write a Python function that sorts a list")["prompt"]


def test_an_event_that_disagrees_lowers_it(kim, indent, patterns):
    indent("\t", 5)
    indent("    ")
    assert ([each["confidence"] for each in patterns()], kim.texts()) == ([0.7875], [])
    indent("\t")
    assert kim.texts() == [TABS]


def test_someone_with_no_habit_gets_no_memory(kim, report):
    for reaction in ["skipped", "asked_for_more"] * 15:
        report("response_reaction", reaction=reaction)
    assert kim.texts("all") == []


def test_a_streak_by_someone_with_no_habit_is_not_applied(kim, indent):
    for margin in ["\t", "    "] * 15:
        indent(margin)
    indent("\t", 6)
    assert TABS not in kim.texts()


def test_a_change_of_mind_replaces_the_memory(kim, indent):
    indent("\t", 20)
    indent("    ", 5)
    assert kim.call("GET", "/preferences/format/codeIndent")["value"] == "spaces"
    assert kim.texts("replaced") == [TABS]
    assert not Question.objects.exists()


def test_each_language_keeps_its_own_habit(kim, indent):
    indent("    ", 5)
    indent("\t", 5, "go")
    values = {memory["key"]: memory["value"] for memory in kim.memories()}
    assert values == {"codeIndent": "spaces", "indentSize": "4", "codeIndent.go": "tabs"}


def test_each_scene_keeps_its_own_habit(kim, report):
    report("response_reaction", 5, reaction="skipped", scene="work")
    report("response_reaction", 5, reaction="asked_for_more", scene="study")
    assert "short" in kim.context("What is a monad?", scene="work")["prompt"]
    assert "detailed" in kim.context("What is a monad?", scene="study")["prompt"]


def test_accepting_short_answers_does_not_undo_them(kim, report):
    report("response_reaction", 5, reaction="skipped")
    report("response_reaction", 10, reaction="accepted")
    assert kim.texts() == ["Prefers short answers"]


def test_follow_ups_count_towards_verbosity(kim, patterns):
    for turn in ["Too long", "What is a monad?", "太长了", "Shorter, please"]:
        notice_follow_up(kim.access, turn)
    assert [(each["type"], each["value"], each["occurrences"]) for each in patterns()] == [("verbosity", "minimal", 3)]


def test_a_tool_that_fails_is_not_preferred(kim, report, patterns):
    report("tool_usage", 5, tool="ripgrep", success=True, context="search")
    for success in [True, False] * 3:
        report("tool_usage", tool="make", success=success, context="build")
    assert [(each["value"], each["success_rate"]) for each in patterns()] == [("ripgrep", 1), ("make", 0.5)]
    assert kim.texts() == ["For search, prefers the tool ripgrep"]


def test_confirmation_is_by_operation(kim, report):
    report("confirmation", 5, operation="delete", required=True)
    report("confirmation", 5, operation="read", required=False)
    values = {memory["key"]: memory["value"] for memory in kim.memories()}
    assert values == {"confirmBeforeAction.delete": "true", "confirmBeforeAction.read": "false"}


@pytest.mark.parametrize("is_said_first", [True, False])
@pytest.mark.parametrize("said", ["I prefer spaces for indentation", "I prefer tabs for indentation"])
def test_what_is_stated_wins_without_a_question(kim, indent, said, is_said_first):
    if not is_said_first:
        indent("\t", 5)
    kim.say(said)
    indent("\t", 6)
    indent("\t", 6, "go")
    assert kim.texts() == [said]
    assert not Question.objects.exists()


def test_what_the_person_rewrote_is_left_alone(kim, indent):
    indent("\t", 5)
    edit(kim.person(), only_id(kim), Edit(text="I indent however the project does"))
    indent("\t", 2)
    assert kim.texts() == ["I indent however the project does"]


def test_after_seven_days_it_loses_a_tenth_a_week_and_then_goes(kim, indent, patterns, wait):
    indent("\t", 5)
    wait(6.9)
    assert (patterns()[0]["confidence"], kim.texts()) == (0.8, [TABS])
    wait(7.1)
    assert (patterns()[0]["confidence"], kim.texts()) == (0.72, [])
    for _ in range(2):
        decay_patterns(kim.access.profile)
    assert (patterns()[0]["confidence"], Change.objects.filter(action="faded").count()) == (0.72, 1)
    wait(7 * 18)
    assert patterns()[0]["confidence"] > 0.1
    wait(7)
    decay_patterns(kim.access.profile)
    assert not Pattern.objects.exists()


def test_old_events_that_arrive_late_change_nothing(kim, indent):
    indent("\t", 9)
    data = {"code": "if x:\n  y", "language": "python"}
    for _ in range(9):
        kim.call("POST", "/events", {"type": "code_sample", "data": data, "occurred_at": "2020-01-01T00:00:00Z"})
    assert kim.texts() == [TABS]


def test_a_deleted_memory_does_not_come_back(kim, indent, patterns, wait):
    indent("\t", 5)
    delete(kim.person(), only_id(kim))
    assert patterns() == []
    indent("\t", 5)
    assert (kim.texts("all"), patterns()) == ([], [])
    wait(365)
    decay_patterns(kim.access.profile)
    indent("\t", 5)
    assert (kim.texts("all"), patterns()) == ([], [])


def test_the_persons_own_follow_ups_do_not_bring_it_back(kim, report):
    report("response_reaction", 5, reaction="skipped")
    delete(kim.person(), only_id(kim))
    notice_follow_up(kim.person(), "Too long")
    assert kim.texts("all") == []


def test_a_pause_hides_the_pattern_and_outlasts_a_change(kim, report, patterns):
    report("response_reaction", 5, reaction="skipped")
    pause(kim.person(), only_id(kim))
    assert patterns() == []
    report("response_reaction", 8, reaction="asked_for_more")
    assert (kim.texts("all"), patterns()) == ([], [])
    assert [(each.value, each.applied) for each in patterns_of(kim.person())] == [("detailed", False)]


def test_another_agent_sees_a_pattern_only_while_it_may_see_the_memory(kim, other_agent, indent, patterns):
    indent("\t", 4)
    assert patterns(other_agent) == []
    indent("\t")
    assert len(patterns(other_agent)) == 1
    edit(kim.person(), only_id(kim), Edit(sensitive=True))
    assert (len(patterns()), patterns(other_agent)) == (1, [])


def test_past_the_limit_the_stalest_pattern_goes(kim, report, patterns, tune):
    tune(most_patterns=2)
    for operation in ("delete", "push", "send"):
        report("confirmation", 5, operation=operation, required=True)
    assert ([each["context"] for each in patterns()], len(kim.texts())) == (["push", "send"], 2)


def test_a_statement_that_names_a_habit_ends_it_for_good(kim, report):
    report("tool_usage", 6, tool="npm", success=True)
    kim.say("I prefer tea")
    assert "Prefers the tool npm" in kim.texts()
    kim.say("I don't use npm anymore")
    report("tool_usage", 2, tool="npm", success=True)
    assert kim.texts() == ["I don't use npm anymore", "I prefer tea"]
