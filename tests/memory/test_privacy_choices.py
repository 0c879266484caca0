from datetime import timedelta

import pytest
from django.utils import timezone

from profiles.errors import Forbidden
from profiles.learning.pipeline import learn_again
from profiles.memory.privacy.choices import set_privacy
from profiles.memory.privacy.transcripts import transcripts_of
from profiles.memory.reading.memories import memories_of
from profiles.models import Conversation, Transcript
from profiles.questions.answering import answer
from profiles.questions.listing import questions_of


def test_while_learning_is_paused_nothing_is_kept_and_the_known_is_still_used(kim):
    kim.say("I keep bees")
    set_privacy(kim.person(), learning_paused=True, transcript_days=7)
    kim.say("I play the cello. How do I tune it?", conversation_id="paused")
    assert kim.request("POST", "/memories", {"text": "User plays chess"}).status_code == 403
    assert not Transcript.objects.exists()
    set_privacy(kim.person(), learning_paused=False)
    kim.say("I play the cello. How do I tune it?", conversation_id="paused")
    assert kim.texts("all") == ["I keep bees"]


@pytest.mark.parametrize(("ask_first", "at_once"), [("sensitive", ["I keep bees"]), ("always", [])])
def test_what_must_be_asked_about_waits_for_the_person(kim, ask_first, at_once):
    set_privacy(kim.person(), ask_first=ask_first)
    for number in range(3):
        kim.say("I keep bees. I have diabetes.", conversation_id=str(number))
    assert kim.texts("all") == at_once
    assert kim.call("GET", "/questions")["results"] == []
    for question in questions_of(kim.person()):
        answer(kim.person(), question.id, "yes")
    assert kim.texts() == ["I have diabetes", "I keep bees"]


def test_an_unwanted_topic_is_in_no_memory_and_no_transcript(kim):
    set_privacy(kim.person(), never_remember=["my health", "Dana"], transcript_days=7)
    kim.say("I have diabetes. My friend Dana lives in Rome. I keep bees.")
    assert [memory.text for memory in memories_of(kim.person())] == ["I keep bees"]
    [turn] = transcripts_of(kim.person())
    assert "diabetes" not in turn.text
    assert "Dana" not in turn.text


def test_transcripts_are_off_by_default_hold_no_secret_and_last_as_long_as_chosen(kim):
    kim.say("Hello there")
    assert not Transcript.objects.exists()
    set_privacy(kim.person(), transcript_days=7)
    kim.say("My password is hunter2-xyzzy. Hello again")
    assert "hunter2" not in transcripts_of(kim.person())[0].text
    assert b"Hello" not in bytes(Transcript.objects.get().sealed)
    Transcript.objects.update(kept_at=timezone.now() - timedelta(days=7))
    assert transcripts_of(kim.person()) == []


def test_switching_transcripts_and_lines_off_removes_them(kim):
    set_privacy(kim.person(), transcript_days=7)
    kim.say("How do I prune a fig tree?")
    assert Conversation.objects.exists()
    set_privacy(kim.person(), transcript_days=0, keeps_lines=False)
    assert not Transcript.objects.exists()
    assert "fig" not in kim.exported()


def test_what_was_missed_is_learnt_from_a_transcript_once(kim, tune):
    set_privacy(kim.person(), transcript_days=7)
    tune(lasting_chance=2)
    kim.say("I keep bees")
    tune(lasting_chance=0.5)
    assert [learn_again(kim.person()), learn_again(kim.person())] == [1, 0]


def test_no_agent_changes_these(kim):
    with pytest.raises(Forbidden):
        set_privacy(kim.access, learning_paused=False)
