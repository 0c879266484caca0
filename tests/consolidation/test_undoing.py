from uuid import UUID

import pytest

from profiles.errors import Conflict, Forbidden, Missing
from profiles.memory.history.undoing import can_undo, undo
from profiles.memory.reading.memories import memory_of
from profiles.memory.writing.editing import Edit, edit, pause
from profiles.models import Action, Change, Status, Tally
from tests.consolidation.steps import DARK, HIKING, active, merged, outcomes, sizes, take_back


def lasting(memories):
    return sorted((each["id"], each["text"], each["confidence"], each["evidence"]) for each in memories)


@pytest.mark.parametrize("through", ["result", "original"])
def test_a_merge_is_undone_and_not_made_again(kim, through):
    originals = [kim.note(text) for text in DARK]
    result = merged(kim, [])
    take_back(kim, result if through == "result" else originals[1]["id"])
    assert lasting(kim.memories("all")) == lasting(originals)
    assert Change.objects.filter(action=Action.UNDONE).count() == 3
    assert Tally.objects.get(what="undone", by="strategy").name == "redundancy"
    assert outcomes(kim) == []


def test_what_was_done_to_a_merged_memory_outlasts_the_undo(kim):
    result = merged(kim)
    kim.say("I love hiking.")
    edit(kim.person(), result, Edit(pinned=True, status=Status.PAUSED))
    restored = take_back(kim, result)
    assert kim.memories("all") == []
    assert restored.content.pinned
    assert any("I love hiking" in quote.quote for quote in restored.evidence)


def test_a_later_edit_is_undone_before_the_merge(kim):
    result = merged(kim)
    original = memory_of(kim.person(), UUID(kim.memories("merged")[0]["id"]))
    edit(kim.person(), result, Edit(text="I like rowing"))
    assert not can_undo(kim.person(), original)
    assert take_back(kim, result).text in HIKING
    take_back(kim, result)
    assert kim.texts() == HIKING


def test_a_key_has_one_value_after_its_replacement_is_undone(kim):
    (dark,) = kim.say("I prefer dark mode.")
    kim.say("I prefer light mode.")
    take_back(kim, dark["id"])
    assert outcomes(kim) == []
    assert [memory["value"] for memory in kim.memories()] == ["dark"]
    assert [memory["value"] for memory in kim.memories("replaced")] == ["light"]


def test_undoing_an_old_replacement_displaces_the_value_now_in_force(kim):
    oslo, _, _ = (kim.note(f"User lives in {town}") for town in ("Oslo", "Porto", "Lyon"))
    take_back(kim, oslo["id"])
    assert kim.texts() == ["User lives in Oslo"]


def test_a_wrongly_guessed_correction_leaves_both_when_undone(kim):
    kim.note("User likes coffee")
    take_back(kim, kim.note("User actually prefers tea")["id"])
    assert "replaced" not in outcomes(kim)
    assert kim.texts() == ["User actually prefers tea", "User likes coffee"]


def test_a_replacement_by_a_run_is_undone(kim, hold):
    oslo = hold("I live in Oslo", days_ago=9)
    hold("I live in Porto")
    assert outcomes(kim) == ["replaced"]
    take_back(kim, oslo.id)
    assert outcomes(kim) == []
    assert kim.texts() == ["I live in Oslo"]


def test_a_paused_memory_comes_back_paused(kim, hold):
    oslo = hold("I live in Oslo", days_ago=9)
    pause(kim.person(), oslo.id)
    kim.say("I moved to Porto.")
    assert take_back(kim, oslo.id).status == Status.PAUSED


def test_an_agents_edit_is_undone_under_the_same_id(kim):
    note = kim.note("User keeps bees")
    kim.call("PATCH", f"/memories/{note['id']}", {"text": "User keeps goats"})
    restored = take_back(kim, note["id"])
    assert lasting(kim.memories()) == lasting([note])
    assert not can_undo(kim.person(), restored)


def test_a_summary_is_undone_and_not_made_again(kim):
    notes = [kim.note(text) for text in ("User lives in Oslo", "User is 41 years old")]
    assert outcomes(kim) == ["summarised"]
    take_back(kim, notes[0]["id"])
    assert outcomes(kim) == []
    assert sizes(kim) == [1, 1]


def test_only_the_person_undoes_and_only_what_was_done(kim):
    plain = kim.note("User keeps bees")
    with pytest.raises(Conflict):
        take_back(kim, plain["id"])
    result = merged(kim)
    assert not any(can_undo(kim.access, memory) for memory in active(kim))
    with pytest.raises(Forbidden):
        undo(kim.access, result)
    with pytest.raises(Missing):
        take_back(kim.about("lee"), result)
