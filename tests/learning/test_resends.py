"""What was said during a pause, or before a clearing, stays unlearnt in whatever shape it comes again."""

import pytest

from profiles.learning.forgetting import clear
from profiles.learning.pipeline import learn
from profiles.memory.privacy.choices import set_privacy
from profiles.memory.privacy.transcripts import transcripts_of
from profiles.memory.writing.turns import Message
from profiles.models import Job

CELLO, BEES = "I play the cello", "I keep bees"
HISTORY = ["Hello", "I collect stamps", CELLO]


def post(kim, turns, conversation_id):
    messages = [{"role": "user", "content": turn} for turn in turns]
    return kim.call("POST", "/conversations", {"messages": messages, "conversation_id": conversation_id})


def during_a_pause(kim, conversation_id):
    set_privacy(kim.person(), learning_paused=True)
    post(kim, HISTORY, conversation_id)
    set_privacy(kim.person(), learning_paused=False)


def before_a_clearing(kim, conversation_id):
    post(kim, HISTORY, conversation_id)
    clear(kim.person())


@pytest.fixture(params=[during_a_pause, before_a_clearing])
def withhold(request):
    return request.param


@pytest.mark.parametrize("is_queued", [False, True])
@pytest.mark.parametrize(("first_id", "second_id"), [("c1", "c1"), ("c1", None), (None, None)])
def test_no_resend_teaches_it(kim, tune, run_jobs, withhold, first_id, second_id, is_queued):
    set_privacy(kim.person(), transcript_days=7)
    if is_queued:
        tune(clauses_at_once=1)
    withhold(kim, first_id)
    for resent in (HISTORY[1:], [CELLO], HISTORY, [*HISTORY[1:], BEES]):
        post(kim, resent, second_id)
        run_jobs()
    assert kim.texts("all") == [BEES]
    assert [turn.text for turn in transcripts_of(kim.person())] == [BEES]


def test_nothing_is_queued_during_a_pause(kim, tune, run_jobs):
    tune(clauses_at_once=1)
    during_a_pause(kim, "c1")
    assert not Job.objects.filter(kind="learn").exists()
    run_jobs()
    assert kim.texts("all") == []


@pytest.mark.parametrize("first_id", ["c1", None])
def test_the_same_words_in_another_conversation_are_learnt(kim, withhold, first_id):
    withhold(kim, first_id)
    post(kim, [CELLO], "c2")
    assert kim.texts() == [CELLO]


def test_the_same_words_typed_by_the_person_are_learnt(kim, withhold):
    withhold(kim, None)
    learn(kim.person(), [Message("user", CELLO)])
    assert kim.texts() == [CELLO]


def test_words_first_heard_after_a_clearing_count_again(kim):
    before_a_clearing(kim, None)
    kim.say(BEES)
    assert [each["change"] for each in kim.say(BEES)] == ["reinforced"]
