from uuid import UUID

import pytest

from profiles.index.opened import Sharing
from profiles.memory.history.undoing import undo
from profiles.memory.privacy.choices import set_privacy
from profiles.memory.reading.summaries import entries
from profiles.memory.reading.wordings import wording_of
from profiles.memory.writing.editing import Edit, edit, pause
from profiles.models import Change, Reason
from profiles.questions.listing import questions_of
from tests.consolidation.steps import HIKING, active, merged, run

MUSIC = ["I like jazz music", "I like folk music"]
JOINED = "I like jazz music and folk music"
JOBS = ["I work as a nurse", "I work as a teacher"]
CHANGES = {
    "delete": lambda kim, memory_id: kim.call("DELETE", f"/memories/{memory_id}"),
    "edit": lambda kim, memory_id: edit(kim.person(), memory_id, Edit(text="I like soul music")),
    "pause": lambda kim, memory_id: pause(kim.person(), memory_id),
    "hide": lambda kim, memory_id: edit(kim.person(), memory_id, Edit(sharing=Sharing.NONE)),
}


def interests(agent):
    return agent.call("GET", "/profile")["interests"]


@pytest.fixture
def summarised(kim, model):
    model.says({"text": JOINED})
    ids = [UUID(kim.note(text)["id"]) for text in MUSIC]
    run(kim)
    return ids


def test_a_summary_is_worded_and_its_memories_keep_their_words(kim, summarised, run_jobs):
    run_jobs()
    assert (interests(kim), kim.texts()) == ([JOINED], sorted(MUSIC))
    assert run(kim)["groups"] == []


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("which", [0, 1])
def test_a_wording_goes_with_any_of_its_sources(kim, summarised, run_jobs, change, which):
    run_jobs()
    CHANGES[change](kim, summarised[which])
    assert MUSIC[which].split()[2] not in str(interests(kim))


def test_no_single_memory_holds_the_wording(kim, summarised, run_jobs):
    run_jobs()
    assert wording_of(active(kim)) == JOINED
    assert not any(b"music" in bytes.fromhex(memory.content.wording_share) for memory in active(kim))


@pytest.mark.parametrize("change", CHANGES)
def test_a_changed_source_is_not_sent(kim, model, summarised, run_jobs, change):
    CHANGES[change](kim, summarised[0])
    run_jobs()
    assert not model.calls


@pytest.mark.parametrize("change", CHANGES)
def test_a_late_wording_is_discarded(kim, summarised, run_jobs, meanwhile, dropped, change):
    meanwhile(lambda: CHANGES[change](kim, summarised[0]))
    run_jobs()
    assert dropped() == {"stale": 1}
    assert not any(memory.content.wording_share for memory in active(kim))


@pytest.mark.parametrize(
    ("wording", "counts"), [("User enjoys hiking", {}), ("User no longer enjoys hiking", {"negation": 1})]
)
def test_a_merge_is_worded_only_faithfully(kim, model, run_jobs, dropped, wording, counts):
    model.says({"text": wording})
    merged(kim)
    run_jobs()
    (entry,) = entries(active(kim))
    assert all(text in model.sent for text in HIKING)
    assert (entry.text == wording, dropped()) == (not counts, counts)


def doubt(kim, model, verdict, texts=JOBS):
    model.says({"claims": [], "verdict": verdict})
    ids = [UUID(kim.say(text)[0]["id"]) for text in texts]
    assert len(questions_of(kim.person())) == 1
    return ids


def test_a_second_opinion_can_be_undone_and_is_not_given_twice(kim, model, run_jobs, settings):
    settings.PREFSITE_KEEP_ORIGINALS = False
    old, _new = doubt(kim, model, "replaces")
    run_jobs()
    assert (kim.texts(), questions_of(kim.person())) == (JOBS[1:], [])
    assert Change.objects.filter(memory_id=old).last().reason == Reason.MODEL
    undo(kim.person(), old)
    run(kim)
    run_jobs()
    assert (kim.texts(), len(questions_of(kim.person())), model.sent.count("earlier")) == (JOBS, 1, 1)


@pytest.mark.parametrize("verdict", ["both", "unsure", "delete", ["replaces"]])
def test_any_other_opinion_leaves_the_question_to_the_person(kim, model, run_jobs, verdict):
    doubt(kim, model, verdict)
    run_jobs()
    assert (kim.texts(), len(questions_of(kim.person()))) == (JOBS, 1)


@pytest.mark.parametrize(
    "act",
    [
        lambda kim, old: edit(kim.person(), old, Edit(pinned=True)),
        lambda kim, old: edit(kim.person(), old, Edit(text="I work as a night nurse")),
        lambda kim, old: set_privacy(kim.person(), allows_llm=False),
    ],
)
def test_an_opinion_never_goes_against_the_person(kim, model, run_jobs, meanwhile, act):
    old, _new = doubt(kim, model, "replaces")
    meanwhile(lambda: "earlier" in model.sent and act(kim, old))
    run_jobs()
    assert "earlier" in model.sent
    assert old in [memory.id for memory in active(kim)]
