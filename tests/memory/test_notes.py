import json
from datetime import timedelta
from uuid import UUID

import pytest
from django.db.models import F
from django.utils import timezone

from profiles.access.grants import set_grant
from profiles.index.notebook import Notebook
from profiles.index.opened import Sharing
from profiles.learning.forgetting import clear, forget_taught
from profiles.memory.privacy.access_log import log_of, logged_looks
from profiles.memory.privacy.choices import set_privacy
from profiles.memory.reading.conversations import conversations_of, delete_line_and_notes, notes_of
from profiles.memory.writing.editing import pause, resume
from profiles.memory.writing.lines import Ask, Line, Talk, save_line
from profiles.memory.writing.notes import delete_note, keep_after_all
from profiles.models import Note
from profiles.models.details import Grant
from profiles.transfer.export import export_json
from profiles.upkeep import upkeep
from tests.time_travel import ago
from tests.transfer.files import by_person, claude_chat

BOILER = "The boiler showed error F28 again this morning."
FENCE = "Spent Saturday mending the fence."
WINE = "Which wine goes with trout?"
DIALYSIS = "Yesterday's dialysis ran two hours late."


def test_a_note_has_the_persons_words_without_small_talk_or_what_became_a_memory(kim):
    answer = kim.chat(f"Hi, how are you? I keep bees. {FENCE} Thanks so much!")
    assert ([each["text"] for each in answer["memories"]], kim.notes()) == (["I keep bees"], [FENCE])


def test_a_note_does_not_end_on_the_word_that_led_to_a_memory(kim):
    kim.say("The printer jammed twice and I'm allergic to peanuts")
    assert (kim.texts(), kim.notes()) == (["I'm allergic to peanuts"], ["The printer jammed twice"])


def test_the_assistants_recommendation_is_noted_as_its_own_whenever_it_arrives(kim):
    reply = "Good question! I'd go with a dry Riesling from the Mosel. Let me know if you need anything else."
    kim.chat(WINE, conversation_id="1")
    for _ in range(2):
        kim.chat(WINE, reply, "thanks", conversation_id="1")
    [conversation] = kim.call("GET", "/conversations")["results"]
    assert conversation["conversation_id"] == "1"
    assert [(note["speaker"], note["text"]) for note in conversation["notes"]] == [
        ("user", WINE),
        ("assistant", "I'd go with a dry Riesling from the Mosel."),
    ]
    assert 'Mosel." (the assistant said' in kim.context("Which wine did you suggest for the trout?")["prompt"]


def test_no_note_holds_a_secret_or_is_readable_in_the_database(kim):
    kim.say(f"My wifi password is marigold77. {BOILER}")
    assert "marigold" not in kim.exported()
    assert [b"F28" in bytes(row.sealed) for row in Note.objects.all()] == [False]


@pytest.mark.parametrize(
    "choice",
    [{"keeps_lines": False}, {"learning_paused": True}, {"ask_first": "always"}, {"never_remember": ["the boiler"]}],
    ids=lambda choice: next(iter(choice)),
)
def test_a_privacy_choice_keeps_a_note_and_the_reply_to_it_out(kim, choice):
    set_privacy(kim.person(), **choice)
    kim.chat(BOILER, "I'd call a Vaillant engineer, and reset the gas valve first.")
    assert not Note.objects.exists()


def test_switching_notes_off_deletes_them(kim):
    kim.say(BOILER)
    set_privacy(kim.person(), keeps_lines=False)
    assert (kim.notes(), Note.objects.count()) == ([], 0)


@pytest.mark.parametrize(
    ("grant", "seen"),
    [(Grant(), 0), (Grant(sensitive="all"), 0), (Grant(notes="all"), 1), (Grant(notes="all", sensitive="all"), 2)],
)
def test_another_agent_gets_notes_only_as_far_as_the_person_allows(kim, other_agent, grant, seen):
    kim.say(FENCE)
    kim.say(DIALYSIS)
    set_grant(kim.person(), other_agent.agent.id, grant)
    assert (len(kim.notes()), len(other_agent.notes())) == (2, seen)
    assert ("fence" in other_agent.context("When did I mend the fence?")["prompt"]) == bool(seen)


@pytest.mark.parametrize(
    "grant", [Grant(notes="none"), Grant(barred_scenes=["HOME"]), Grant(barred_sections=["history_summary"])]
)
def test_a_grant_hides_notes_from_the_agent_that_heard_them_and_keeps_no_more(kim, grant):
    kim.say(FENCE, scene="home")
    set_grant(kim.person(), kim.agent.id, grant)
    kim.say(BOILER, scene="home")
    assert (kim.notes(), [note.text for note in notes_of(kim.person())]) == ([], [FENCE])


def test_a_note_about_a_memory_is_hidden_with_it_and_deleted_with_it(kim):
    [ferrets] = kim.say("I keep ferrets")
    history = ["The ferrets chewed through the charger cable this morning.", "Oh no.", FENCE]
    kim.chat(*history, conversation_id="1")
    pause(kim.person(), UUID(ferrets["id"]))
    assert kim.notes() == [FENCE]
    resume(kim.person(), UUID(ferrets["id"]))
    assert len(kim.notes()) == 2
    kim.call("DELETE", f"/memories/{ferrets['id']}")
    kim.chat(*history, conversation_id="resent")
    assert "ferret" not in export_json(kim.person()).decode()
    assert FENCE in kim.notes()


def test_a_replaced_fact_does_not_return_in_the_assistants_words(kim):
    kim.say("I live in Tartu", occurred_at=ago(days=9))
    kim.chat("Where can I swim laps?", "I'd go to the Aura centre, the best pool in Tartu.", occurred_at=ago(days=8))
    assert "Tartu" in str(kim.notes())
    kim.say("I moved to Porto")
    assert (kim.texts(), kim.notes()) == (["I moved to Porto"], ["Where can I swim laps?"])


def test_what_is_off_the_record_leaves_no_note_and_nor_does_the_rest_of_its_conversation(kim):
    kim.chat(f"Off the record: {BOILER}", "I'd call a Vaillant engineer.", conversation_id="1")
    kim.chat("The engineer wants 400 for the gas valve.", conversation_id="1")
    assert kim.notes() == []


def test_a_bare_off_the_record_covers_the_next_turn(kim):
    kim.chat("This next bit is off the record.", "Of course.", "I have HIV.", "I see.", "I keep bees.")
    assert ("HIV" in export_json(kim.person()).decode(), kim.texts()) == (False, ["I keep bees"])


def test_a_bare_request_not_to_keep_that_covers_the_turn_before(kim):
    answer = kim.chat("I have HIV.", "I see.", "Please don't save that.")
    assert (kim.texts(), len(answer["forgotten"])) == ([], 1)


def test_a_note_that_is_to_be_forgotten_can_be_kept_and_otherwise_goes(kim):
    kim.chat(FENCE, "Well done.", "Forget that.")
    [note] = notes_of(kim.person())
    assert (kim.notes(), note.forget_at.date()) == ([], (timezone.now() + timedelta(days=7)).date())
    keep_after_all(kim.person(), note.id)
    assert kim.notes() == [FENCE]
    kim.say("Forget about the fence.")
    Note.objects.update(forget_at=timezone.now())
    upkeep()
    assert notes_of(kim.person()) == []


@pytest.mark.parametrize(
    "remove",
    [
        lambda kim: clear(kim.person()),
        lambda kim: kim.call("DELETE", ""),
        lambda kim: forget_taught(kim.person(), kim.agent.id),
        lambda kim: kim.call("POST", "/forget", {"about": "the fence"}),
        lambda kim: kim.call("DELETE", "/conversations/a/b"),
        lambda kim: delete_note(kim.person(), notes_of(kim.person())[0].id),
        lambda kim: delete_line_and_notes(kim.person(), conversations_of(kim.person())[0].lookup),
    ],
    ids=["clear", "erase", "taught", "forget", "conversation", "note", "page"],
)
def test_each_way_of_removing_takes_notes_from_every_process(kim, remove):
    kim.say(FENCE, conversation_id="a/b")
    elsewhere = Notebook()
    elsewhere.catch_up(kim.access.profile)
    assert len(elsewhere) == 1
    remove(kim)
    elsewhere.catch_up(kim.access.profile)
    assert (Note.objects.count(), kim.context("When did I mend the fence?")["notes"]) == (0, [])
    assert kim.access.profile.erased_at or not len(elsewhere)


def test_deleting_a_conversation_takes_what_rests_on_it_alone(kim, other_agent):
    kim.say("I keep bees. I play the oboe.", conversation_id="1")
    kim.say("I play the oboe.", conversation_id="2")
    assert other_agent.request("DELETE", "/conversations/1").status_code == 404
    kim.call("DELETE", "/conversations/1")
    assert [(each["text"], len(each["evidence"])) for each in kim.memories("all")] == [("I play the oboe", 1)]


def test_notes_are_kept_for_the_chosen_time_from_their_arrival(kim):
    kim.say(FENCE, occurred_at="2019-01-01")
    assert upkeep()["pruned"] == 1  # its line
    Note.objects.update(kept_at=F("kept_at") - timedelta(days=100))
    kim.say(BOILER)
    set_privacy(kim.person(), note_days=99)
    assert ["F28" in text for text in kim.notes()] == [True]
    Note.objects.update(kept_at=F("kept_at") - timedelta(days=100))
    upkeep()
    assert kim.notes() == []


def test_past_the_limit_the_oldest_go(kim, tune):
    tune(most_notes=2)
    for days, text in ((2, WINE), (3, BOILER), (1, FENCE)):
        kim.say(text, occurred_at=ago(days=days))
    assert kim.notes() == [WINE, FENCE]


def test_the_log_shows_the_notes_and_defaults_that_were_served(kim):
    kim.say(FENCE)
    context = kim.context("When did I mend the fence?")
    [telling] = logged_looks(kim.person(), log_of(kim.person()))
    assert (telling.count, telling.notes, telling.defaults) == (0, [FENCE], context["defaults"])


def test_a_line_of_an_earlier_release_is_still_told_and_logged(kim):
    ask = Ask(1, ago(days=1), "debugging", "devices", problem=["router crashed"])
    save_line(kim.access.enrolled().profile, Line(Talk(1, asks=[ask]), timezone.now(), "0" * 40, kim.agent.id))
    assert "router crashed" in kim.context("What did we say about my router last time?")["prompt"]
    assert logged_looks(kim.person(), log_of(kim.person()))[0].notes == ["router crashed"]


@pytest.mark.parametrize(("sharing", "seen"), [(Sharing.ALL, [FENCE]), (Sharing.NONE, [])])
def test_an_imported_chat_makes_notes_for_whom_the_person_picks(kim, sharing, seen):
    assert by_person(kim.person(), [claude_chat((FENCE, "2024-03-02"))], sharing=sharing).notes == 1
    assert kim.notes() == seen
    assert json.loads(export_json(kim.person()))["notes"][0]["said_on"] == "2024-03-02"


def test_the_page_lists_notes_as_text_and_deletes_one(kim, signed_in):
    kim.say("Painted <b>the shed</b> green on Saturday.")
    assert "&lt;b&gt;the shed" in signed_in.get("/memory/conversations/").text
    signed_in.post(f"/memory/notes/{Note.objects.get().id}/delete")
    assert "None yet" in signed_in.get("/memory/conversations/").text


RIESLING = "I'd go with a dry Riesling from the Mosel."


def test_a_reply_that_ends_the_conversation_is_noted_once(kim):
    kim.chat(WINE, conversation_id="1")
    kim.chat(WINE, RIESLING, conversation_id="1")
    kim.chat(WINE, RIESLING, conversation_id="1", occurred_at=ago(days=2))
    assert kim.notes() == [WINE, RIESLING]


@pytest.mark.parametrize("cause", ["off the record", "paused", "cleared"])
def test_but_not_if_the_person_withheld_it(kim, cause):
    question = f"Off the record, {WINE}" if cause == "off the record" else WINE
    kim.chat(question, conversation_id="1")
    if cause == "paused":
        set_privacy(kim.person(), learning_paused=True)
        kim.chat(question, RIESLING, conversation_id="1")
        set_privacy(kim.person(), learning_paused=False)
    if cause == "cleared":
        clear(kim.person())
    kim.chat(question, RIESLING, conversation_id="1")
    assert RIESLING not in kim.notes()


def test_a_short_answer_is_noted_with_its_question(kim):
    kim.chat("The van is back from the garage.", "How much did the garage charge?", "640")
    assert "How much did the garage charge? — 640" in kim.context("What did the van repair cost me?")["prompt"]


def test_but_not_small_talk_nor_a_question_that_may_repeat_what_was_refused(kim):
    kim.chat(FENCE, "Is there anything else?", "no thanks")
    set_privacy(kim.person(), never_remember=["my health"])
    kim.chat("I have asthma", "How many years has that been?", "14")
    assert kim.notes() == [FENCE]
