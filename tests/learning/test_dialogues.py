"""Statements that lean on an earlier turn, and what that must not bring back."""

import pytest

from profiles.learning.pipeline import learn_again
from profiles.memory.privacy.choices import set_privacy
from profiles.memory.privacy.transcripts import transcripts_of
from profiles.memory.writing.editing import pause
from profiles.models import Memory


def chat(api, *turns, **fields):
    """The last turn is the person's, and the roles take turns."""
    roles = ("user", "assistant")
    messages = [{"role": roles[(len(turns) - number) % 2 == 0], "content": text} for number, text in enumerate(turns)]
    return api.call("POST", "/conversations", {"messages": messages, **fields})


def subjects(api):
    return {memory["text"]: memory["subject"] for memory in api.memories()}


def test_an_answer_is_stored_with_its_question(kim):
    [memory] = chat(kim, "Glad to help. Do you have any food allergies?", "walnuts")["memories"]
    assert (memory["text"], memory["sensitivity"]) == ("Do you have any food allergies? — walnuts", "health")


def test_a_job_reads_it_as_a_request_does(kim, tune, run_jobs):
    tune(clauses_at_once=1)
    assert chat(kim, "Hello. Can you help?", "Yes. Do you have any food allergies?", "walnuts")["job"]
    run_jobs()
    assert kim.texts() == ["Do you have any food allergies? — walnuts"]


def test_relearning_follows_a_pronoun_through_the_kept_turns(kim):
    set_privacy(kim.person(), transcript_days=3)
    chat(kim, "What can I cook for my brother Ivo?", "What does he like?", "he is vegan")
    texts = kim.texts()
    assert "my brother Ivo: he is vegan" in texts
    assert (learn_again(kim.person()), kim.texts()) == (0, texts)


def test_deleting_one_yes_bars_that_answer_and_no_other(kim):
    [vegan] = chat(kim, "Are you vegan?", "yes")["memories"]
    kim.call("DELETE", f"/memories/{vegan['id']}")
    chat(kim, "Are you vegan?", "yes"), chat(kim, "Do you have children?", "yes")
    assert kim.texts() == ["Do you have children? — yes"]


def test_deleting_an_answer_takes_it_from_the_transcript(kim):
    set_privacy(kim.person(), transcript_days=3)
    [memory] = chat(kim, "Do you have any food allergies?", "walnuts")["memories"]
    kim.call("DELETE", f"/memories/{memory['id']}")
    assert "walnuts" not in str(transcripts_of(kim.person()))


def test_a_turn_off_the_record_leaves_nothing_and_no_answer_brings_it_back(kim):
    set_privacy(kim.person(), transcript_days=3)
    chat(
        kim, "Please don't remember this: I have lupus. What should I eat?", "How long have you had lupus?", "six years"
    )
    assert "lupus" not in kim.exported() + str(transcripts_of(kim.person()))


def test_a_pronoun_brings_back_nothing_from_a_pause(kim):
    set_privacy(kim.person(), learning_paused=True)
    chat(kim, "My doctor has put me on warfarin", conversation_id="c1")
    set_privacy(kim.person(), learning_paused=False)
    chat(
        kim, "My doctor has put me on warfarin", "Warfarin needs care.", "I take it every evening", conversation_id="c1"
    )
    assert "warfarin" not in kim.exported().lower()


def test_a_request_to_forget_is_no_memory_and_no_transcript(kim):
    set_privacy(kim.person(), transcript_days=3)
    kim.say("Please forget that I work at Brill")
    assert "Brill" not in kim.exported() + str(transcripts_of(kim.person()))


def test_a_name_a_role_and_a_pronoun_are_one_subject(kim):
    chat(kim, "My daughter Wren is nine", "A lovely age!", "she plays the viola")
    kim.note("Wren is afraid of dogs"), kim.say("My daughter is left-handed"), kim.say("I keep bees")
    found = subjects(kim)
    assert found.pop("I keep bees") is None
    assert [*found.values()] == [{"role": "daughter", "name": "Wren"}] * 4


def test_of_two_daughters_neither_is_guessed(kim):
    kim.say("My daughter Wren is nine"), kim.say("My daughter Ada is four"), kim.say("My daughter is left-handed")
    assert subjects(kim)["My daughter is left-handed"] == {"role": "daughter", "name": None}


def test_a_name_is_not_given_away_once_its_memory_is_paused(kim):
    kim.say("My daughter Wren is nine")
    wren = Memory.objects.get().id
    kim.say("My daughter is left-handed")
    pause(kim.person(), wren)
    assert subjects(kim) == {"My daughter is left-handed": {"role": "daughter", "name": None}}


@pytest.mark.parametrize(
    "turn",
    [
        "Please don't remember any of this. I have lupus. I keep bees. I play the cello.",
        "I have lupus. I keep bees. I play the cello. Please don't remember any of this.",
    ],
)
def test_a_turn_off_the_record_is_withheld_whole_when_a_job_reads_it_in_parts(kim, tune, run_jobs, turn):
    tune(clauses_at_once=1)
    set_privacy(kim.person(), transcript_days=3)
    chat(kim, turn), run_jobs()
    assert (kim.texts(), transcripts_of(kim.person())) == ([], [])
