from uuid import uuid4

import pytest

from profiles.conf import reader
from profiles.memory.writing.drafting import Origin, draft
from profiles.memory.writing.remembering import remember, store
from profiles.models import Source
from profiles.questions.listing import questions_of

DINNER = "Where should I eat tonight?"


def rate(kim, context, helpful, *memories):
    body = {"context_id": context["id"], "helpful": helpful, "memory_ids": [memory["id"] for memory in memories]}
    response = kim.request("POST", "/feedback", body)
    assert response.status_code == 200


def confidences(kim):
    return {memory["text"]: memory["confidence"] for memory in kim.memories()}


@pytest.fixture
def inferred(kim):
    origin = Origin(Source.SPEECH, confidence=0.8, is_inferred=True)
    return store(kim.access, draft(kim.access, reader().statement("Likes noodle bars"), origin), keep_wording=True)


@pytest.mark.usefixtures("inferred")
def test_unhelpful_lowers_the_named_memories_or_else_the_inferred_and_counts_once(kim):
    [vegan] = kim.say("I'm vegan")
    context = kim.context(DINNER)
    for _ in range(2):
        rate(kim, context, False)
    assert confidences(kim) == {"I'm vegan": 0.9, "Likes noodle bars": 0.65}
    rate(kim, context, False, vegan)
    assert confidences(kim) == {"I'm vegan": 0.75, "Likes noodle bars": 0.65}


@pytest.mark.usefixtures("inferred")
def test_those_that_usually_appear_with_it_fall_by_less(kim):
    kim.say("I'm vegan")
    rate(kim, [kim.context(DINNER) for _ in range(3)][-1], False)
    assert confidences(kim) == {"I'm vegan": 0.855, "Likes noodle bars": 0.65}


@pytest.mark.usefixtures("inferred")
def test_at_a_half_it_stops_being_used_and_becomes_a_question(kim):
    for _ in range(2):
        rate(kim, kim.context(DINNER), False)
    assert kim.context(DINNER)["memories"] == []
    assert [(each.kind, each.memory.confidence) for each in questions_of(kim.person()) if each.memory] == [
        ("unhelpful", 0.5)
    ]


def test_helpful_raises(kim):
    kim.say("I'm vegan")
    rate(kim, kim.context(DINNER), True)
    assert confidences(kim) == {"I'm vegan": 0.95}


def test_what_the_person_set_is_only_asked_about(kim):
    remember(kim.person(), text="I'm vegan")
    context = kim.context(DINNER)
    rate(kim, context, False, *context["memories"])
    assert confidences(kim) == {"I'm vegan": 1}
    assert "unhelpful" in [each.kind for each in questions_of(kim.person())]


@pytest.mark.usefixtures("inferred")
@pytest.mark.parametrize(("turn", "confidence"), [("No, that's not what I want", 0.725), ("讲得很清楚", 0.825)])
def test_a_turn_is_weaker_feedback_on_its_own_conversation(kim, turn, confidence):
    kim.context(DINNER, conversation_id="c1")
    kim.say(turn, conversation_id="another")
    assert confidences(kim) == {"Likes noodle bars": 0.8}
    kim.say(turn, conversation_id="c1")
    assert confidences(kim) == {"Likes noodle bars": confidence}


def test_feedback_names_this_agents_own_context_and_its_memories(kim, other_agent):
    kim.say("I'm vegan")
    body = {"context_id": kim.context(DINNER)["id"], "helpful": False}
    assert other_agent.request("POST", "/feedback", body).status_code == 404
    assert list(kim.request("POST", "/feedback", body | {"memory_ids": [str(uuid4())]}).json()) == ["memory_ids"]
