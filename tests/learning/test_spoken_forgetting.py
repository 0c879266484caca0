from contextlib import nullcontext
from datetime import timedelta
from uuid import UUID

import pytest
from django.utils import timezone

from profiles.memory.privacy.choices import set_privacy
from profiles.memory.writing.editing import pause, resume
from profiles.memory.writing.notes import keep_after_all
from profiles.memory.writing.remembering import remember
from profiles.models import Job
from profiles.questions.answering import answer
from profiles.questions.listing import questions_of
from profiles.upkeep import upkeep
from tests.operating.test_replaying import after_a_backup
from tests.time_travel import ago
from tests.transfer.files import imported

HELD = ["I have a cat", "I keep tortoises", "I play the oboe"]


def ask(kim, text, **fields):
    return kim.call("POST", "/conversations", {"messages": [{"role": "user", "content": text}], **fields})["forgotten"]


@pytest.fixture
def tortoises(kim):
    return [kim.say(text)[0]["id"] for text in HELD][1]


@pytest.fixture
def a_week_on(monkeypatch):
    def a_week_on():
        later = timezone.now() + timedelta(days=7, hours=1)
        monkeypatch.setattr(timezone, "now", lambda: later)
        return upkeep()["forgotten"]

    return a_week_on


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Please forget that I keep tortoises", [HELD[0], HELD[2]]),
        ("Forget everything about my pets", HELD[2:]),
        ("Forget what I just said", HELD[:2]),
        ("Delete everything you know about me", []),
        ("把关于我的所有信息都删掉", []),
        ("Forget that I live in Ghent", HELD),
    ],
)
def test_what_it_names_reaches_no_agent(kim, other_agent, tortoises, text, left):
    assert len(ask(kim, text)) == len(HELD) - len(left)
    assert kim.texts("all") == other_agent.texts("all") == left


def test_it_is_deleted_after_a_week(kim, tortoises, a_week_on):
    assert ask(kim, "Please forget that I keep tortoises") == [tortoises]
    assert upkeep()["forgotten"] == 0
    assert "goes for good on" in questions_of(kim.person())[0].text
    assert a_week_on() == 1
    assert questions_of(kim.person()) == []


def test_a_no_brings_it_back(kim, tortoises, a_week_on):
    ask(kim, "Please forget that I keep tortoises")
    answer(kim.person(), questions_of(kim.person())[0].id, "no")
    assert (a_week_on(), kim.texts()) == (0, HELD)


def test_a_later_pause_of_the_persons_own_deletes_nothing(kim, tortoises, a_week_on):
    ask(kim, "Please forget that I keep tortoises")
    resume(kim.person(), UUID(tortoises))
    pause(kim.person(), UUID(tortoises))
    assert a_week_on() == 0


def test_what_the_person_set_is_paused_and_waits_for_their_answer(kim, a_week_on):
    remember(kim.person(), text="I keep tortoises")
    ask(kim, "Please forget that I keep tortoises")
    assert (a_week_on(), kim.texts(), len(questions_of(kim.person()))) == (0, [], 1)


def test_an_agent_is_not_told_of_what_it_could_not_see(kim, other_agent):
    kim.say("I have epilepsy")
    assert ask(other_agent, "Forget that I have epilepsy") == []
    assert kim.texts() == []


def test_an_older_request_leaves_what_was_said_since(kim, tortoises):
    assert ask(kim, "Delete everything you know about me", occurred_at=ago(days=30)) == []


@pytest.mark.parametrize(("previous", "left"), [("I keep tortoises", []), ("Sort this list", ["I keep tortoises"])])
def test_that_is_only_the_previous_turn(kim, previous, left):
    kim.say("I keep tortoises")
    turns = [("user", previous), ("assistant", "All right."), ("user", "Please delete that from your memory")]
    kim.call("POST", "/conversations", {"messages": [{"role": role, "content": text} for role, text in turns]})
    assert kim.texts() == left


def test_a_pause_of_learning_does_not_hold_it_up(kim, tortoises):
    set_privacy(kim.person(), learning_paused=True)
    assert ask(kim, "Please forget that I keep tortoises") == [tortoises]
    assert kim.texts() == [HELD[0], HELD[2]]


def test_nor_does_a_conversation_that_goes_to_a_job(kim, tortoises, tune):
    tune(clauses_at_once=2)
    answer = kim.chat("Hello. It rains. What a day.", "Indeed.", "Please forget that I keep tortoises")
    assert (answer["job"]["status"], answer["forgotten"]) == ("queued", [tortoises])


@pytest.mark.parametrize("way", ["conversation", "import"])
def test_it_reaches_what_still_waits_in_a_job(kim, tune, run_jobs, way):
    tune(clauses_at_once=2)
    if way == "import":
        kim.call("POST", "/import", "\n".join(f"[2025-03-02] {text}" for text in HELD).encode())
    else:
        kim.chat(". ".join(HELD))
    assert ask(kim, "Please forget that I keep tortoises") == []
    run_jobs()
    assert kim.texts("all") == [HELD[0], HELD[2]]
    assert [question.memory.text for question in questions_of(kim.person())] == [HELD[1]]
    Job.objects.filter(kind="forget").exclude(due_at=None).update(due_at=timezone.now())
    run_jobs()
    assert [bytes(job.sealed) for job in Job.objects.filter(kind="forget")] == [b""]


GUTTER = "Spent Saturday clearing the gutter."


@pytest.mark.parametrize("restoring", [nullcontext, after_a_backup])
def test_a_note_is_not_made_again_by_a_resend_or_an_import(kim, restoring):
    kim.chat(GUTTER, "I see.", "ok", conversation_id="first")
    export = kim.exported()
    with restoring():
        assert ask(kim, "Forget about my gutter")
    kim.chat(GUTTER, "I see.", "ok")
    imported(kim, export)
    assert kim.notes() == []


def test_after_an_undo_its_words_may_be_noted_again(kim):
    kim.chat(GUTTER, conversation_id="first")
    [note] = ask(kim, "Forget about my gutter")
    keep_after_all(kim.person(), UUID(note))
    kim.chat(GUTTER, conversation_id="second")
    assert kim.notes() == [GUTTER] * 2


@pytest.mark.parametrize(
    ("restoring", "resent_as"), [(nullcontext, None), (after_a_backup, None), (after_a_backup, "first")]
)
def test_no_resend_gets_round_a_request_that_waits_for_a_job(kim, tune, run_jobs, restoring, resent_as):
    kim.call("PUT")
    turns = [". ".join(HELD), "I see.", "ok"]
    with restoring():
        tune(clauses_at_once=2)
        assert kim.chat(*turns, conversation_id="first")["job"]
        ask(kim, "Please forget that I keep tortoises")
    tune(clauses_at_once=20)
    kim.chat(*turns, "Anything else?", "I play chess", conversation_id=resent_as)
    run_jobs()
    assert (HELD[1] in kim.texts(), "I play chess" in kim.texts()) == (False, True)
