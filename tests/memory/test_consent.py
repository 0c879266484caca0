"""Who may see and change what."""

from uuid import UUID

import pytest

from profiles.index.opened import Sharing
from profiles.memory.privacy.deleting import delete
from profiles.memory.reading.memories import memories_of
from profiles.memory.writing.editing import Edit, edit, pause, resume
from profiles.memory.writing.remembering import SharingNeeded, remember
from profiles.questions.answering import answer
from profiles.questions.listing import questions_of

DIABETES = "I have type 2 diabetes"


def test_a_sensitive_memory_goes_only_to_the_agent_that_heard_it(kim, other_agent):
    [memory] = kim.say(DIABETES)
    assert "diabetes" in kim.context("What can I eat with my diabetes?")["prompt"]
    assert other_agent.context("What can I eat with my diabetes?")["memories"] == []
    assert "diabetes" not in other_agent.exported()
    for method in ("GET", "PATCH", "DELETE"):
        assert other_agent.request(method, f"/memories/{memory['id']}", {}).status_code == 404


def test_an_agent_that_hears_it_too_gets_only_its_own_evidence(kim, other_agent):
    kim.say(DIABETES)
    [memory] = other_agent.say(DIABETES)
    assert memory["change"] == "reinforced"
    assert [quote["agent"] for quote in memory["evidence"]] == ["Shop"]


def test_the_person_can_allow_more(kim, other_agent):
    [memory] = kim.say(DIABETES)
    edit(kim.person(), UUID(memory["id"]), Edit(sharing=Sharing.ALL))
    assert other_agent.texts() == [DIABETES]


def test_adding_a_sensitive_memory_asks_who_may_see_it(kim):
    with pytest.raises(SharingNeeded):
        remember(kim.person(), text=DIABETES)
    remember(kim.person(), text=DIABETES, sharing=Sharing.NONE)
    assert kim.say(DIABETES) == []
    assert kim.texts("all") == []


def test_a_paused_memory_and_its_history_reach_no_agent(kim):
    kim.say("I live in Oslo")
    porto, _ = kim.say("I moved to Porto")
    pause(kim.person(), UUID(porto["id"]))
    assert kim.context("What is there to do in Porto?")["memories"] == []
    assert kim.texts("all") == []
    resume(kim.person(), UUID(porto["id"]))
    assert kim.texts() == ["I moved to Porto"]


def test_repeating_a_paused_memory_makes_no_twin_in_use(kim):
    [figs] = kim.say("I love figs")
    pause(kim.person(), UUID(figs["id"]))
    assert kim.say("I really like figs", scene="cooking") == []
    assert "love" not in str(kim.note("User likes figs"))
    assert kim.texts("all") == []


def test_an_agent_can_pause_but_not_unpause(kim):
    route = f"/memories/{kim.note('User likes figs')['id']}"
    assert kim.call("PATCH", route, {"status": "paused"})["status"] == "paused"
    assert kim.request("PATCH", route, {"status": "active"}).status_code == 404


@pytest.mark.parametrize("change", [{"sensitive": False}, {"pinned": True}])
def test_an_agent_cannot_clear_sensitive_or_pin(kim, change):
    [memory] = kim.say(DIABETES)
    assert kim.request("PATCH", f"/memories/{memory['id']}", change).status_code == 403


def test_rewording_does_not_clear_sensitive(kim):
    [memory] = kim.say(DIABETES)
    assert kim.call("PATCH", f"/memories/{memory['id']}", {"text": "User watches their sugar"})["sensitive"]


def test_an_agent_cannot_change_what_the_person_set(kim):
    home = remember(kim.person(), text="I live in Oslo")
    assert kim.request("PATCH", f"/memories/{home.id}", {"text": "User lives in Rome"}).status_code == 403
    assert kim.request("DELETE", f"/memories/{home.id}").status_code == 403
    assert kim.note("User lives in Rome", confidence=1)["status"] == "observed"
    assert kim.texts() == ["I live in Oslo"]


def test_nor_what_they_pinned(kim):
    [home] = kim.say("I live in Oslo")
    edit(kim.person(), UUID(home["id"]), Edit(pinned=True))
    assert kim.request("DELETE", f"/memories/{home['id']}").status_code == 403
    kim.note("User lives in Rome")
    assert kim.texts() == ["I live in Oslo"]


def test_what_the_person_set_yields_only_when_they_confirm_later_speech(kim):
    remember(kim.person(), text="I live in Oslo")
    kim.say("I live in Rome", occurred_at="2020-01-01T00:00:00Z")
    assert kim.texts() == ["I live in Oslo"]
    kim.say("I moved to Porto")
    [question] = questions_of(kim.person())
    answer(kim.person(), question.id, "changed")
    assert kim.texts() == ["I moved to Porto"]


def test_no_agent_speaks_as_the_person(kim):
    assert kim.request("POST", "/memories", {"text": "I like figs", "source": "user_input"}).status_code == 400
    for _ in range(3):
        figs = kim.note("User likes figs", confidence=1)
    assert (figs["source"], figs["confidence"], len(figs["evidence"])) == ("agent", 0.9, 1)


def test_an_agents_rewording_shows_as_its_note(kim):
    [figs] = kim.say("I like figs")
    edited = kim.call("PATCH", f"/memories/{figs['id']}", {"text": "User likes dates"})
    assert (edited["id"], edited["source"], edited["confidence"]) == (figs["id"], "agent", 0.6)
    assert kim.texts("replaced") == ["I like figs"]


def test_what_the_person_edited_out_is_not_served_as_history(kim):
    [memory] = kim.say("I live in Oslo")
    edit(kim.person(), UUID(memory["id"]), Edit(text="I live in Norway"))
    assert "Oslo" not in kim.exported()
    assert len(memories_of(kim.person())) == 2


def test_a_tools_output_is_only_observed(kim):
    kim.say("I live in Oslo")
    assert kim.note("User lives in Rome", source="tool_output")["status"] == "observed"
    assert kim.texts("all") == ["I live in Oslo"]


def test_only_the_person_can_bring_deleted_words_back(kim):
    [figs] = kim.say("I like figs")
    delete(kim.person(), UUID(figs["id"]))
    assert kim.request("POST", "/memories", {"text": "i like figs!"}).status_code == 409
    remember(kim.person(), text="I like figs")
    assert kim.texts() == ["I like figs"]


@pytest.mark.parametrize("said", ["I'm on Lexapro", "I take Ozempic", "我在吃舍曲林"])
def test_medicines_are_sensitive(kim, said):
    assert kim.note(said)["sensitive"]


def test_a_note_neither_unlocks_nor_overturns_what_is_withheld_from_its_writer(kim, other_agent):
    [heard] = kim.say("I'm allergic to peanuts")
    assert other_agent.note("I'm allergic to peanuts")["id"] != heard["id"]
    other_agent.note("User is not allergic to peanuts")
    assert kim.memories() == [{name: value for name, value in heard.items() if name != "change"}]


def test_an_export_does_not_tell_who_else_heard_something_sensitive(kim, other_agent):
    kim.say(DIABETES)
    other_agent.say(DIABETES)
    assert "Helpdesk" not in other_agent.exported()


@pytest.mark.parametrize("act", [pause, delete])
def test_the_person_pauses_or_deletes_a_claim_in_all_its_wordings(kim, act):
    [figs] = kim.say("I like figs")
    kim.note("User likes figs")
    kim.note("User likes dates")
    act(kim.person(), UUID(figs["id"]))
    assert kim.texts("all") == ["User likes dates"]


def test_an_agents_echo_in_other_words_does_not_undo_a_delete(kim):
    [memory] = kim.say(DIABETES)
    delete(kim.person(), UUID(memory["id"]))
    assert kim.request("POST", "/memories", {"text": "User has type 2 diabetes"}).status_code == 409


def test_a_pause_holds_in_a_close_translation_and_in_lines(kim):
    kim.say("Which grinder is best for coffee?")
    [coffee] = kim.say("I love coffee")
    pause(kim.person(), UUID(coffee["id"]))
    assert kim.say("我喜欢咖啡") == []
    assert "coffee" not in kim.exported()


def test_deleted_words_leave_corrections_too(kim):
    kim.call("POST", "/events", {"type": "correction", "data": {"original": "I have a cold", "corrected": DIABETES}})
    [memory] = kim.say(DIABETES)
    delete(kim.person(), UUID(memory["id"]))
    assert kim.call("GET", "/corrections/stats")["total"] == 0
