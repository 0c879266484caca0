from contextlib import nullcontext
from uuid import UUID

import pytest

from profiles.errors import Forbidden, Invalid
from profiles.learning.forgetting import clear, clear_for_agent, forget_about, forget_taught, taught_by, traces_of
from profiles.memory.privacy.choices import set_privacy
from profiles.memory.reading.memories import memories_of
from profiles.models import Conversation, Event, Memory, Pattern, Transcript, Vote
from profiles.transfer.export import export_json
from tests.operating.test_replaying import after_a_backup

CORRECTION = {"type": "correction", "data": {"original": "call(Dana)", "corrected": "ring(Dana)"}}
TOOL = {"type": "tool_usage", "data": {"tool": "pytest", "success": True}}


def held(api):
    return export_json(api.person()).decode()


def statuses(api):
    return {memory.text: memory.status for memory in memories_of(api.person())}


def test_a_subject_goes_from_memories_lines_transcripts_and_events(kim):
    set_privacy(kim.person(), transcript_days=7)
    kim.say("My friend Dana lives in Rome")
    kim.say("What should I buy Dana for her birthday?")
    kim.say("I keep bees")
    kim.call("POST", "/events", CORRECTION)
    traces = traces_of(kim.person(), "Dana")
    assert ([memory.text for memory in traces.memories], len(traces.turns)) == (["My friend Dana lives in Rome"], 2)
    assert "Dana" in held(kim)
    forget_about(kim.person(), "Dana")
    assert "dana" not in held(kim).lower()
    assert not Event.objects.exists()
    assert (kim.texts(), Transcript.objects.count()) == (["I keep bees"], 1)


def test_a_subject_goes_from_history_and_the_present_stays(kim):
    kim.say("I live in Berlin")
    kim.say("I live in Osaka")
    forget_about(kim.person(), "Berlin")
    assert "Berlin" not in held(kim)
    assert kim.texts() == ["I live in Osaka"]


@pytest.mark.parametrize("phrase", ["my health", "健康"])
def test_a_topic_is_found_without_its_name(kim, phrase):
    set_privacy(kim.person(), transcript_days=7)
    for text in ("I have diabetes", "我对花生过敏", "What helps with a migraine?", "I play the cello"):
        kim.say(text)
    forget_about(kim.person(), phrase)
    assert [word for word in ("diabetes", "花生", "migraine", "cello") if word in held(kim)] == ["cello"]


def test_what_is_unticked_is_kept_and_the_rest_cannot_come_back(kim):
    kim.say("I have diabetes. I have asthma.")
    kept = [memory.id for memory in traces_of(kim.person(), "health").memories if "asthma" in memory.text]
    forget_about(kim.person(), "health", keep=kept)
    kim.say("I have diabetes")
    assert kim.texts() == ["I have asthma"]


def test_a_subject_needs_a_word(kim):
    with pytest.raises(Invalid):
        traces_of(kim.person(), "…")


def test_only_what_an_agent_alone_taught_goes(kim, other_agent):
    set_privacy(kim.person(), transcript_days=7)
    kim.say("I keep bees")
    other_agent.say("I keep bees. I play the cello. How do I tune it?")
    for _ in range(5):
        other_agent.call("POST", "/events", TOOL)
    assert "I play the cello" in [memory.text for memory in taught_by(kim.person(), other_agent.agent.id)]
    forget_taught(kim.person(), other_agent.agent.id)
    [memory] = kim.memories("all")
    assert ([quote["agent"] for quote in memory["evidence"]], memory["confidence"]) == (["Helpdesk"], 0.9)
    assert "cello" not in held(kim)
    assert not Pattern.objects.exists()


def test_what_it_overwrote_comes_back_paused(kim, other_agent):
    kim.say("I live in Berlin")
    other_agent.say("I live in Osaka")
    forget_taught(kim.person(), other_agent.agent.id)
    assert statuses(kim) == {"I live in Berlin": "paused"}


def test_history_closes_over_what_it_taught(kim, other_agent):
    for api, city in [(kim, "Berlin"), (other_agent, "Osaka"), (kim, "Lima")]:
        api.say(f"I live in {city}")
    forget_taught(kim.person(), other_agent.agent.id)
    assert statuses(kim) == {"I live in Berlin": "replaced", "I live in Lima": "active"}


def test_clearing_keeps_the_settings_and_learning_goes_on(kim):
    set_privacy(kim.person(), transcript_days=7)
    kim.say("I keep bees. When do they swarm?", conversation_id="old")
    kim.call("POST", "/events", CORRECTION)
    clear(kim.person())
    assert not any(model.objects.exists() for model in (Memory, Conversation, Transcript, Event, Pattern))
    assert kim.say("I keep bees. When do they swarm?", conversation_id="old") == []
    kim.say("I keep bees", conversation_id="new")
    assert (kim.texts(), Transcript.objects.count()) == (["I keep bees"], 1)


@pytest.mark.parametrize(
    "forget",
    [clear, lambda access: forget_taught(access, access.agent.id)],
)
def test_no_agent_forgets_in_bulk(kim, forget):
    kim.say("I keep bees")
    with pytest.raises(Forbidden):
        forget(kim.access)


@pytest.mark.parametrize("is_merged", [False, True])
def test_what_was_told_to_another_outlasts_this_agents_note_of_it(kim, other_agent, is_merged):
    kim.say("I'm vegan")
    other_agent.note("User is vegan")
    assert not is_merged or kim.call("POST", "/consolidate")["merged_count"] == 2
    forget_taught(kim.person(), other_agent.agent.id)
    assert kim.texts() == ["I'm vegan"]
    assert "User is vegan" not in held(kim)


def test_an_unticked_memory_outlasts_a_ticked_one_that_says_the_same(kim):
    [said] = kim.say("I keep bees")
    kim.note("User keeps bees")
    forget_about(kim.person(), "bees", keep=[UUID(said["id"])])
    assert kim.texts("all") == ["I keep bees"]


def test_the_votes_that_it_reported_go(kim, other_agent):
    for api, feature in [(kim, "tabs"), (other_agent, "autoplay")]:
        api.call("POST", "/events", {"type": "feature_vote", "data": {"feature": feature, "liked": True}})
    forget_taught(kim.person(), other_agent.agent.id)
    assert [vote.open(vote.profile)["feature"] for vote in Vote.objects.all()] == ["tabs"]


@pytest.mark.parametrize("restoring", [nullcontext, after_a_backup])
@pytest.mark.parametrize("resent_as", ["first", None])
@pytest.mark.parametrize(
    "forget",
    [
        lambda kim: forget_taught(kim.person(), kim.agent.id),
        lambda kim: kim.call("DELETE", "/conversations/first"),
        lambda kim: clear_for_agent(kim.access),
    ],
    ids=["what it taught", "the conversation", "all of the agent's"],
)
def test_what_was_forgotten_while_it_waited_in_a_job_is_not_learnt_from_a_resend(
    kim, tune, run_jobs, forget, resent_as, restoring
):
    tune(clauses_at_once=2)
    turns = ["I keep ferrets. I play the bassoon. I grow orchids.", "I see.", "ok"]
    assert kim.chat(*turns, conversation_id="first")["job"]
    with restoring():
        forget(kim)
    kim.chat(*turns, conversation_id=resent_as)
    kim.say("I play chess")
    run_jobs()
    assert kim.texts("all") == ["I play chess"]
