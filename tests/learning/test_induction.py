from django.db import connection
from django.test.utils import CaptureQueriesContext

from profiles.memory.reading.memories import memories_of
from profiles.models import Change
from profiles.questions.answering import answer
from profiles.questions.listing import questions_of

CODE = [
    f"Write a Python function that {does}"
    for does in (
        "sorts a list",
        "parses dates",
        "merges files",
        "counts words",
        "finds primes",
        "joins paths",
        "reads a CSV",
    )
]
BENCHMARKS = [
    "Can you benchmark it?",
    "Now benchmark that",
    "Please benchmark this",
    "Can you benchmark that too?",
    "Benchmark it please",
]
EXAMPLE = "Can you give me an example?"


def talk(kim, *turns, scene=None):
    messages = [
        {"role": role, "content": text} for turn in turns for role, text in (("user", turn), ("assistant", "Here."))
    ]
    kim.call("POST", "/conversations", {"messages": messages, "conversation_id": turns[0], "scene": scene})


def rules(kim):
    return [memory for memory in memories_of(kim.person()) if memory.content.rule]


def test_three_make_a_proposal_and_five_a_rule(kim):
    states = []
    for request, follow_up in zip(CODE, BENCHMARKS, strict=False):
        talk(kim, request, follow_up)
        states.append([(memory.status, memory.confidence) for memory in rules(kim)])
    assert states == [[], [], [("observed", 0.7)], [("observed", 0.75)], [("active", 0.8)]]
    [rule] = kim.context("Write a function that reverses a string")["memories"]
    assert (rule["when"]["intent"], rule["decay"]) == (["code_generation"], "linear:90")
    assert [quote["quote"] for quote in rule["evidence"]] == [text.rstrip("?") for text in BENCHMARKS]


def test_it_must_follow_most_such_requests(kim):
    for request in CODE[:4]:
        talk(kim, request)
    for request, follow_up in zip(CODE[4:], BENCHMARKS, strict=False):
        talk(kim, request, follow_up)
    assert rules(kim) == []


def test_a_yes_applies_a_proposal(kim):
    for request, follow_up in zip(CODE[:3], BENCHMARKS, strict=False):
        talk(kim, request, follow_up)
    answer(kim.person(), questions_of(kim.person())[0].id, "yes")
    assert "benchmark" in kim.context(CODE[-1])["prompt"]


def test_a_no_is_not_proposed_again(kim):
    for request, follow_up in zip(CODE, BENCHMARKS, strict=False):
        talk(kim, request, follow_up)
        for question in questions_of(kim.person()):
            answer(kim.person(), question.id, "no")
    assert rules(kim) == []


def test_one_action_under_several_intents_is_a_general_rule(kim):
    for request in [*CODE[:3], "Explain how tides work", "Explain what inflation is", "Explain how vaccines work"]:
        talk(kim, request, EXAMPLE)
    assert [memory.content.rule.intents for memory in rules(kim)] == [()]


def test_what_was_asked_only_in_one_scene_stays_there(kim):
    for request, follow_up in zip(CODE[:3], BENCHMARKS, strict=False):
        talk(kim, request, follow_up, scene="work")
    assert [memory.content.scenes for memory in rules(kim)] == [{"work"}]


def test_a_long_run_of_one_follow_up_adds_no_more_history_or_work(kim):
    turns, queries = ["How do I set up a home network?"], {}
    for step in range(1, 13):
        turns.append(f"explain step {step} in more detail")
        with CaptureQueriesContext(connection) as queries[step]:
            talk(kim, *turns)
        queries[step] = len(queries[step])
    [rule] = rules(kim)
    assert (rule.status, Change.objects.filter(memory_id=rule.id).count()) == ("active", 3)
    assert queries[12] == queries[8] < 2 * queries[1]
