"""What the person paused, kept to themselves or turned down stays from agents, whatever becomes of it."""

from uuid import UUID

import pytest

from profiles.index.opened import Sharing
from profiles.memory.history.undoing import undo
from profiles.memory.privacy.choices import set_privacy
from profiles.memory.reading.memories import memories_of
from profiles.memory.writing.editing import Edit, edit, pause, resume
from profiles.memory.writing.preferences import set_preference
from profiles.memory.writing.remembering import remember
from profiles.models import Status
from profiles.questions.answering import answer
from profiles.questions.listing import questions_of
from profiles.transfer.export import export_json
from profiles.transfer.importing import import_file
from profiles.transfer.surveying import Choice


@pytest.fixture
def berlin(kim):
    return UUID(kim.say("I live in Berlin")[0]["id"])


def test_a_paused_memory_that_is_replaced_stays_hidden_until_it_is_put_back_in_use(kim, berlin):
    pause(kim.person(), berlin)
    remember(kim.person(), text="I live in Munich")
    assert kim.texts("all") == ["I live in Munich"]
    undo(kim.person(), berlin)
    resume(kim.person(), berlin)
    assert kim.texts() == ["I live in Berlin"]


def test_it_stays_hidden_in_the_profile_that_it_is_moved_to(kim, berlin):
    pause(kim.person(), berlin)
    remember(kim.person(), text="I live in Munich")
    lee, exported = kim.about("lee"), export_json(kim.person())
    import_file(lee.person(), lambda: [exported], Choice(), lambda done, total: None)
    assert (len(memories_of(lee.person())), lee.texts("all")) == (2, ["I live in Munich"])


def test_an_observed_note_that_is_turned_down_is_not_served_as_history(kim):
    remember(kim.person(), text="I live in Berlin")
    kim.note("User lives in Munich")
    answer(kim.person(), questions_of(kim.person())[0].id, "no")
    assert kim.texts("all") == ["I live in Berlin"]


@pytest.mark.parametrize("note", ["User lives in Berlin", "User lives in Munich"])
def test_a_note_gets_no_way_round_only_me(kim, berlin, note):
    edit(kim.person(), berlin, Edit(sharing=Sharing.NONE))
    kim.note(note)
    assert kim.texts("all") == []
    assert "I live in Berlin" in [memory.text for memory in memories_of(kim.person()) if memory.is_active]


@pytest.mark.parametrize("restriction", [Edit(sharing=Sharing.NONE), Edit(sensitive=True)])
def test_a_restriction_holds_for_each_key_that_the_sentence_set(kim, other_agent, restriction):
    first, _second = kim.say("I indent with 4 spaces")
    edit(kim.person(), UUID(first["id"]), restriction)
    assert other_agent.texts("all") == []


@pytest.mark.parametrize("steps", [[resume], [pause, resume]])
def test_putting_in_use_what_awaits_consent_gives_it(kim, steps):
    set_privacy(kim.person(), ask_first="always")
    kim.say("I indent with 4 spaces")
    first, _second = memories_of(kim.person())
    for step in steps:
        step(kim.person(), first.id)
    assert kim.texts() == ["I indent with 4 spaces"] * 2


def test_history_that_an_agent_imports_awaits_consent_too(kim, berlin):
    kim.call("PUT", "/preferences/format/units", {"value": "metric", "occurred_at": "2020-01-01T00:00:00Z"})
    assert kim.texts("faded") == ["format/units: metric"]
    lee = kim.about("lee")
    set_privacy(lee.person(), ask_first="always")
    assert lee.call("POST", "/import", kim.exported().encode())["imported"] == 2
    assert lee.texts("all") == []


@pytest.mark.parametrize("restriction", [Edit(status=Status.PAUSED), Edit(sharing=Sharing.NONE)])
def test_a_faded_copy_is_hidden_with_it(kim, restriction):
    kim.note("User keeps bees", expires_at="2020-01-01T00:00:00Z")
    current = UUID(kim.note("User keeps bees")["id"])
    assert kim.texts("faded") == ["User keeps bees"]
    edit(kim.person(), current, restriction)
    assert kim.texts("all") == []


def test_what_the_person_edited_out_is_not_served_in_what_it_was_merged_from(kim, berlin):
    kim.note("User lives in Berlin")
    [group] = kim.call("POST", "/consolidate")["groups"]
    edit(kim.person(), UUID(group["result"]), Edit(text="I live in Germany"))
    assert "Berlin" not in kim.exported()


@pytest.mark.parametrize("ask_first", ["never", "sensitive"])
def test_a_sensitive_reason_does_not_become_evidence_for_what_all_may_see(kim, other_agent, ask_first):
    set_privacy(kim.person(), ask_first=ask_first)
    set_preference(kim.person(), "ui", "theme", value="dark")
    kim.say("I prefer dark mode because of my migraines")
    assert other_agent.texts() == ["ui/theme: dark"]
    assert "migraines" not in other_agent.exported()


def test_nor_is_it_kept_without_the_consent_that_the_person_asked_for(kim):
    set_privacy(kim.person(), ask_first="sensitive")
    kim.say("I prefer dark mode")
    kim.say("I prefer dark mode because of my migraines")
    assert "migraines" not in kim.exported()


@pytest.mark.parametrize("edits", [["User lives in Berlin"], ["User lives in Bonn", "User lives in Ulm"]])
def test_a_no_to_an_agents_rewording_brings_back_what_it_reworded(kim, edits):
    kim.say("I live in Oslo")
    berlin, _oslo = kim.say("I live in Berlin")
    *accepted, refused = edits
    for text in accepted:
        kim.call("PATCH", f"/memories/{berlin['id']}", {"text": text})
    before = kim.texts(), kim.texts("all")
    set_privacy(kim.person(), ask_first="always")
    kim.call("PATCH", f"/memories/{berlin['id']}", {"text": refused})
    answer(kim.person(), questions_of(kim.person())[0].id, "no")
    assert (kim.texts(), kim.texts("all")) == before
