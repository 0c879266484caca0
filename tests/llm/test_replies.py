"""The assistant's turns: what they add, and what they must not give away."""

import json
from dataclasses import replace
from uuid import UUID

import pytest

from profiles.language.clauses import split
from profiles.language.reader import Reader
from profiles.llm.answers import answer_to
from profiles.llm.checks import check_claim
from profiles.memory.privacy.choices import set_privacy
from profiles.memory.privacy.transcripts import transcripts_of
from profiles.memory.writing.editing import pause
from profiles.models import Job
from tests.llm.test_checks import failed
from tests.llm.test_conversations import HOME, STOPS, TRAILS, WITHDRAWALS, claim

MENU = "Plan a dinner menu"
ALLERGIES = "Happy to. Any allergies?"
WALNUTS = "I am allergic to walnuts"
OFF_THE_RECORD = "Please don't remember this: I have lupus. What should I eat?"


def chat(agent, *turns, conversation_id="c"):
    """The last turn is the person's, and the roles take turns."""
    roles = ["user" if (len(turns) - number) % 2 else "assistant" for number in range(len(turns))]
    messages = [{"role": role, "content": text} for role, text in zip(roles, turns, strict=True)]
    named = {"conversation_id": conversation_id} if conversation_id else {}
    return agent.call("POST", "/conversations", {"messages": messages, **named})


def last_sent(model):
    return [(turn["role"], turn["text"]) for turn in json.loads(model.accepted[-1]["messages"][-1]["content"])["turns"]]


def payloads():
    return str([job.open(job.profile) for job in Job.objects.filter(kind="llm_conversation") if job.sealed])


@pytest.fixture
def missed(monkeypatch):
    """The reader finds no statement, which is when the model's claims matter."""
    hear = Reader.hear
    monkeypatch.setattr(Reader, "hear", lambda *arguments: replace(hear(*arguments), statements=[]))


@pytest.fixture
def silent(model):
    return model.says({"claims": []})


@pytest.mark.parametrize(
    ("question", "said", "text", "check"),
    [
        (ALLERGIES, "walnuts", WALNUTS, None),
        (ALLERGIES, "yes, walnuts", WALNUTS, None),
        (ALLERGIES, "walnuts", "I like walnuts", "meaning"),
        (ALLERGIES, "thanks", "I have allergies", "meaning"),
        (ALLERGIES, "none", "I have no allergies", None),
        (ALLERGIES, "not walnuts", WALNUTS, "meaning"),
        (ALLERGIES, "I love walnuts", WALNUTS, "meaning"),
        ("What is your PIN?", "[removed]", "My PIN was removed", "names"),
        (ALLERGIES, "walnuts?", WALNUTS, "meaning"),
        ("Any allergies such as peanuts?", "walnuts", "I am allergic to walnuts and peanuts", "meaning"),
        ("Which foods do you dislike?", "olives", "I like olives as food", "negation"),
        ("Are you vegan?", "Yes, I am", "I am vegan", None),
        ("Are you vegan?", "no", "I am vegan", "negation"),
        ("Are you vegan?", "no", "I am not vegan", None),
        ("Are you vegan?", "yes", "I am not vegan", "negation"),
        ("Are you vegan?", "yes, my wife is", "I am vegan", "meaning"),
        ("Are you vegan?", "pasta please", "I like vegan pasta", "meaning"),
        ("Aren't you vegan?", "yes", "I am vegan", "meaning"),
        ("Are you vegan or vegetarian?", "yes", "I am vegan", "meaning"),
        ("Are you vegan? Do you cook?", "yes", "I am vegan", "meaning"),
        ("You are vegan.", "yes", "I am vegan", "meaning"),
        ("Is your sister vegan?", "yes", "I am vegan", "meaning"),
        ("Do you want vegan recipes?", "yes", "I am vegan", "meaning"),
        ("As a diabetic, do you cook?", "yes", "I am a diabetic and cook", "meaning"),
        ("你对什么过敏？", "核桃", "我对核桃过敏", None),
        ("你吃不吃香菜？", "不", "我不吃香菜", None),
        ("你吃香菜吗？", "不", "我吃香菜", "negation"),
    ],
)
def test_a_claim_takes_words_only_from_a_question_that_was_answered(question, said, text, check):
    sources = ([], [answer]) if (answer := answer_to(question, said)) else (split(said).clauses, [])
    assert failed(check_claim, text, *sources) == check


@pytest.mark.parametrize("clauses_at_once", [200, 1])
def test_an_answer_is_read_with_its_question(kim, model, run_jobs, missed, tune, clauses_at_once):
    tune(clauses_at_once=clauses_at_once)
    model.says(claim(WALNUTS, "walnuts"))
    chat(kim, MENU, ALLERGIES, "walnuts")
    run_jobs()
    assert last_sent(model) == [("user", MENU), ("assistant", ALLERGIES), ("user", "walnuts")]
    (memory,) = kim.memories()
    assert (memory["text"], memory["evidence"][0]["quote"]) == (WALNUTS, "Any allergies? — walnuts")


def test_a_resent_history_with_no_id_still_gives_the_question(kim, silent, run_jobs):
    chat(kim, MENU, conversation_id="")
    run_jobs()
    chat(kim, MENU, ALLERGIES, "walnuts", conversation_id="")
    run_jobs()
    assert last_sent(silent) == [("assistant", ALLERGIES), ("user", "walnuts")]


def test_each_yes_belongs_to_its_own_question(kim, model, run_jobs, missed):
    model.says({"claims": claim("I am vegan", "yes")["claims"] + claim("I drive", "yes")["claims"]})
    chat(kim, "Are you vegan?", "yes", "Do you drive?", "yes")
    run_jobs()
    quotes = {memory["text"]: memory["evidence"][0]["quote"] for memory in kim.memories()}
    assert quotes == {"I am vegan": "Are you vegan? — yes", "I drive": "Do you drive? — yes"}


@pytest.mark.parametrize(("quote", "check"), [("You have a poodle", "quote"), ("Thanks", "meaning")])
def test_the_assistants_words_alone_are_no_claim(kim, model, run_jobs, dropped, quote, check):
    model.says(claim("I have a poodle", quote))
    chat(kim, MENU, "You have a poodle. Anything else?", "Thanks")
    run_jobs()
    assert "poodle" in model.sent
    assert (kim.texts("all"), dropped()) == ([], {check: 1})


@pytest.mark.parametrize("withdraw", ["delete", "pause"])
@pytest.mark.parametrize("by_model", [False, True])
def test_a_withdrawn_answer_is_not_sent_again(kim, model, run_jobs, request, withdraw, by_model):
    if by_model:
        request.getfixturevalue("missed")
    set_privacy(kim.person(), transcript_days=3)
    model.says(claim(WALNUTS, "walnuts"))
    turns = (MENU, "Do you have any food allergies?", "walnuts")
    chat(kim, *turns)
    run_jobs()
    WITHDRAWALS[withdraw](kim, *kim.memories())
    chat(kim, *turns, "I will leave those out.", "And for dessert?")
    run_jobs()
    assert last_sent(model) == [("user", MENU), ("user", "And for dessert?")]
    assert withdraw == "pause" or "walnuts" not in str(transcripts_of(kim.person()))


@pytest.mark.parametrize("withdraw", WITHDRAWALS)
def test_no_reply_echoes_a_withdrawn_turn(kim, silent, run_jobs, withdraw):
    turns = (HOME, "The German capital!", TRAILS, "Try the woods west of Berlin.", MENU, ALLERGIES, "none")
    WITHDRAWALS[withdraw](kim, next(each for each in chat(kim, *turns)["memories"] if each["text"] == HOME))
    run_jobs()
    assert [text for _role, text in last_sent(silent)] == [TRAILS, MENU, ALLERGIES, "none"]


@pytest.mark.parametrize("withdraw", WITHDRAWALS)
def test_nor_what_was_withdrawn_from_another_conversation(kim, silent, run_jobs, withdraw):
    WITHDRAWALS[withdraw](kim, *kim.say(HOME))
    chat(kim, MENU, "Since you live in Berlin I would go for currywurst.", "And for dessert?")
    run_jobs()
    assert "dessert" in silent.sent
    assert "Berlin" not in silent.sent


@pytest.mark.parametrize(
    "turn",
    [
        "My password is hunter2!x",
        "Please forget that I work at Brill",
        "Proofread this email: my emu is ill",
        "Why does this fail?\n```\nprint(1)\n```",
        "word " * 400,
    ],
    ids=lambda turn: turn[:20],
)
def test_the_reply_to_a_turn_that_was_not_sent_whole_is_left_out(kim, silent, run_jobs, turn):
    chat(kim, turn, "An echo.", TRAILS)
    run_jobs()
    assert TRAILS in silent.sent
    assert "echo" not in silent.sent


@pytest.mark.parametrize("clauses_at_once", [200, 4])
def test_a_turn_off_the_record_and_its_reply_reach_no_job(kim, silent, run_jobs, tune, monkeypatch, clauses_at_once):
    tune(clauses_at_once=clauses_at_once)
    queued = []
    monkeypatch.setattr("profiles.llm.inferring.enqueue", lambda *_, payload, agent: queued.append(payload))
    chat(kim, MENU, "Soup?", OFF_THE_RECORD, "With lupus, eat fish.", TRAILS, "Flat ones.", "Thanks")
    run_jobs()
    assert [turn["text"] for turn in queued[0]["turns"]] == [MENU, TRAILS, "Thanks"]
    assert not any(word in str(queued) for word in ("lupus", "fish"))


@pytest.mark.parametrize("is_resent", [False, True])
@pytest.mark.parametrize("how", ["off the record", "paused", "secret"])
def test_no_later_reply_is_sent_in_that_conversation(kim, silent, run_jobs, how, is_resent):
    first = {"off the record": OFF_THE_RECORD, "paused": "I have lupus", "secret": "My password is hunter2!x"}[how]
    set_privacy(kim.person(), learning_paused=how == "paused")
    chat(kim, first)
    set_privacy(kim.person(), learning_paused=False)
    chat(kim, *[first] * is_resent, "An echo.", TRAILS, "A later echo.", "Thanks")
    assert "lupus" not in payloads()
    run_jobs()
    assert TRAILS in silent.sent
    assert "echo" not in silent.sent


def test_a_reply_to_a_turn_that_is_not_resent_is_left_out(kim, silent, run_jobs):
    (memory,) = chat(kim, HOME)["memories"]
    pause(kim.person(), UUID(memory["id"]))
    chat(kim, "The German capital!", TRAILS)
    run_jobs()
    assert last_sent(silent) == [("user", TRAILS)]


def test_a_reply_from_a_deleted_conversation_is_left_out(kim, silent, run_jobs):
    chat(kim, TRAILS)
    STOPS["delete the line"](kim, None)
    chat(kim, TRAILS, "An echo.", MENU)
    run_jobs()
    assert last_sent(silent) == [("user", MENU)]


def test_a_reply_is_sent_without_secrets_or_code(kim, silent, run_jobs):
    chat(kim, MENU, "The password is hunter2!x\n```\nprint(1)\n```\nAny allergies?", "walnuts")
    run_jobs()
    assert "Any allergies?" in silent.sent
    assert not any(word in silent.sent for word in ("hunter2", "print"))


def test_the_reader_hears_a_turn_once_before_the_response(kim, silent, monkeypatch):
    heard, hear = [], Reader.hear
    monkeypatch.setattr(Reader, "hear", lambda *arguments: heard.append(arguments[1].message) or hear(*arguments))
    chat(kim, MENU, ALLERGIES, "walnuts")
    assert heard == [MENU, "walnuts"]
