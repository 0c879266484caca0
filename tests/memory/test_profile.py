import pytest

from profiles.models import Conversation
from profiles.upkeep import upkeep
from tests.time_travel import ago


def profile(kim):
    return kim.call("GET", "/profile")


def lines(kim):
    return [line["text"] for line in profile(kim)["history_summary"]["conversations"]]


def test_the_profile_is_a_view_of_the_active_memories(kim):
    kim.say(
        "My name is Mina. I'm a data engineer. I work in the shipping industry. I live in Oslo. My son lives in Rome."
    )
    kim.say("I moved to Porto. I love jazz. I prefer short answers. I always use snake_case.")
    kim.say("I've written Go for eight years but I'm new to Kubernetes. I'm writing a novel about lighthouse keepers.")
    found = profile(kim)
    identity = [found["basic_info"][name] for name in ("name", "job", "industry", "home")]
    assert identity == ["Mina", "data engineer", "shipping", "Porto"]
    assert (found["tech_preferences"]["naming"], found["interaction_preferences"]["verbosity"]) == (
        "snake_case",
        "minimal",
    )
    assert (found["knowledge_level"], found["interests"]) == (
        {"Go": "expert", "Kubernetes": "beginner"},
        ["I love jazz"],
    )
    assert "novel" in found["history_summary"]["current_project"]
    assert found["last_updated"] == max(memory["updated_at"] for memory in kim.memories())
    assert "jazz" in found["summary"]
    assert "Oslo" not in str(found)


def test_the_profile_in_chinese(kim):
    kim.say("我叫林小满，我是一名护士，我住在苏州。我精通Python，前端不太熟。")
    found = profile(kim)
    assert [found["basic_info"][name] for name in ("name", "job", "home")] == ["林小满", "护士", "苏州"]
    assert found["knowledge_level"] == {"Python": "expert", "前端": "beginner"}


def test_the_summary_joins_a_context_only_when_asked_for_and_holds_nothing_sensitive(kim):
    kim.say("I play the cello. I have asthma.")
    assert "cello" not in kim.context("What is 2 + 2?")["prompt"]
    prompt = kim.context("What is 2 + 2?", include_profile=True)["prompt"]
    assert ("cello" in prompt, "asthma" in prompt) == (True, False)


def test_a_conversation_is_listed_by_its_first_note(kim):
    kim.say("I'm vegan. Can you design a monitoring system for cafes?")
    assert lines(kim) == ["Can you design a monitoring system for cafes?"]


@pytest.mark.parametrize(
    ("said", "later", "phrase"),
    [
        (
            "Help me design a monitoring system.",
            "Build one like the monitoring system we discussed",
            "monitoring system",
        ),
        ("My router crashed, what should I do?", "The router failed again", "router"),
        ("帮我设计一个监控系统", "像上次的监控系统那样再做一个", "监控"),
    ],
)
def test_a_request_that_points_back_gets_the_note(kim, said, later, phrase):
    kim.say(said)
    kim.say("Which wine goes with trout?")
    context = kim.context(later)
    assert [phrase in line["text"] for line in context["conversations"]] == [True]
    assert phrase in context["prompt"]
    assert kim.context(said)["conversations"] == []


def test_a_sensitive_note_goes_only_to_the_agent_that_heard_it(kim, other_agent):
    kim.say("What are the side effects of insulin for diabetes?")
    assert (len(lines(kim)), lines(other_agent)) == (1, [])


def test_lines_are_kept_ninety_days(kim):
    kim.say("Which wine goes with trout?", occurred_at=ago(days=89))
    kim.say("Explain monads", occurred_at=ago(days=91))
    upkeep()
    assert Conversation.objects.count() == 1


def test_the_focus_is_what_was_asked_three_times_this_week(kim):
    for days, template in ((8, "Is {} hard?"), (6, "Explain {}"), (1, "What does {} cost?")):
        kim.say(template.format("Terraform"), occurred_at=ago(days=days))
        kim.say(template.format("Kubernetes"), occurred_at=ago(days=days - 1, hours=-1))
    focus = profile(kim)["recent_focus"]
    assert ("Kubernetes" in focus, "Terraform" in focus) == (True, False)
