from datetime import timedelta

import pytest
from django.utils import timezone

from profiles.jobs import queue
from profiles.language.keys import Setting
from profiles.learning import pipeline
from profiles.learning.extractors import Proposal
from profiles.memory.privacy.choices import set_privacy
from profiles.memory.privacy.transcripts import transcripts_of
from profiles.models import Job, Question

HOBBIES = ["I keep bees", "I play the cello", "I collect stamps", "I love sailing"]


def post(kim, *turns, **fields):
    messages = [
        {"role": role, "content": text} for turn in turns for role, text in (("user", turn), ("assistant", "Noted."))
    ]
    return kim.request("POST", "/conversations", {"messages": messages, **fields})


def test_a_memory_has_the_persons_words_as_evidence(kim):
    vegan, short = kim.say("I'm vegan and I prefer short answers", occurred_at="2026-03-01T09:30:00Z")
    assert (vegan["text"], vegan["change"], vegan["confidence"], vegan["key"]) == ("I'm vegan", "added", 0.9, None)
    assert (short["kind"], short["category"], short["key"], short["value"]) == (
        "preference",
        "workflow",
        "verbosity",
        "minimal",
    )
    assert vegan["evidence"] == [
        {"quote": "I'm vegan", "said_at": "2026-03-01T09:30:00Z", "source": "user_input", "agent": "Helpdesk"}
    ]


def test_content_may_be_parts_or_null(kim):
    parts = [{"type": "image_url", "image_url": {"url": "data:,"}}, {"type": "text", "text": "I keep bees"}]
    messages = [{"role": "assistant", "content": None, "tool_calls": []}, {"role": "user", "content": parts}]
    kim.call("POST", "/conversations", {"messages": messages})
    assert kim.texts() == ["I keep bees"]


def test_the_kinds_of_secret_dropped_are_reported(kim):
    assert post(kim, "I'm a florist and my PIN is 4829").json()["redacted"] == ["pin"]
    assert kim.texts() == ["I'm a florist"]


def test_a_resent_history_changes_nothing(kim):
    post(kim, "I live in Oslo", "I moved to Porto", conversation_id="c1")
    before = kim.memories("all")
    assert post(kim, "I live in Oslo", "I moved to Porto", conversation_id="c1").json()["memories"] == []
    assert kim.memories("all") == before


def test_a_history_that_comes_back_changed_revives_nothing(kim):
    post(kim, "I live in Oslo", "Thanks", conversation_id="c1")
    kim.say("I moved to Porto")
    post(kim, "Hello", "I live in Oslo", "Thanks", conversation_id="c1")
    assert kim.texts() == ["I moved to Porto"]


def test_a_changed_system_prompt_or_recalled_block_does_not_make_a_turn_new(kim):
    for day in ("Monday", "Tuesday"):
        turn = f"<user_preferences>{day}</user_preferences>\nI keep bees"
        messages = [{"role": "system", "content": f"It is {day}"}, {"role": "user", "content": turn}]
        touched = kim.call("POST", "/conversations", {"messages": messages, "conversation_id": "c1"})["memories"]
    assert touched == []


def test_without_an_id_only_the_last_turn_counts_again(kim):
    post(kim, "I keep bees", "I like figs")
    assert [(each["text"], each["change"]) for each in post(kim, "I keep bees", "I like figs").json()["memories"]] == [
        ("I like figs", "reinforced")
    ]


def test_only_independent_evidence_raises_confidence_and_never_past_099(kim):
    post(kim, "I like figs", "I like figs", conversation_id="c1")
    assert kim.memories()[0]["confidence"] == 0.9
    assert [kim.say("I like figs", conversation_id=name)[0]["confidence"] for name in "abc"] == [0.95, 0.99, 0.99]


def test_a_date_in_the_future_counts_as_now(kim):
    kim.say("I live in Oslo", occurred_at="2999-01-01T00:00:00Z")
    kim.say("I live in Porto")
    assert kim.texts() == ["I live in Porto"]


def test_a_relative_date_is_pinned_but_the_quote_is_not(kim):
    [moved] = kim.say("I moved to Porto last month", occurred_at="2026-03-10T12:00:00Z")
    assert (moved["text"], moved["evidence"][0]["quote"]) == (
        "I moved to Porto last month (2026-02)",
        "I moved to Porto last month",
    )


def test_a_replacement_is_reported_and_points_to_its_successor(kim):
    kim.say("I live in Oslo")
    porto, oslo = kim.say("I moved to Porto")
    assert (oslo["change"], oslo["status"], oslo["consolidated_to"]) == ("replaced", "replaced", porto["id"])


def test_in_doubt_both_stay_and_a_question_is_kept(kim):
    kim.say("I'm a teacher")
    kim.say("I'm a nurse")
    assert kim.texts() == ["I'm a nurse", "I'm a teacher"]
    assert Question.objects.count() == 1


def test_the_persons_words_take_the_place_of_an_agents_note(kim):
    kim.note("User likes figs")
    [figs] = kim.say("I like figs")
    assert (figs["text"], figs["source"], len(figs["evidence"])) == ("I like figs", "user_input", 2)


def test_a_long_conversation_becomes_a_job(kim, tune, run_jobs):
    tune(clauses_at_once=3)
    response = post(kim, ". ".join(HOBBIES))
    assert (response.status_code, kim.texts()) == (202, [])
    run_jobs()
    assert kim.texts() == sorted(HOBBIES)
    job = response.json()["job"]["id"]
    assert kim.call("GET", f"/jobs/{job}") == {"id": job, "status": "finished", "done": 2, "total": 2, "error": None}
    assert not Job.objects.get(id=job).sealed


def test_a_job_that_fails_halfway_goes_on_from_there(kim, tune, run_jobs, monkeypatch):
    tune(clauses_at_once=1)
    post(kim, ". ".join(HOBBIES))
    read = pipeline.read
    with monkeypatch.context() as patch:
        patch.setattr(pipeline, "read", lambda *step: read(*step) if len(kim.texts()) < 2 else 1 / 0)
        run_jobs()
    assert len(kim.texts()) == 2
    Job.objects.update(due_at=timezone.now())
    run_jobs()
    assert [len(memory["evidence"]) for memory in kim.memories()] == [1] * 4


def test_a_leased_job_is_not_taken_twice(kim, tune):
    tune(clauses_at_once=1)
    job = post(kim, *HOBBIES).json()["job"]["id"]
    Job.objects.update(due_at=timezone.now() + timedelta(minutes=1))
    queue.run(job)
    assert kim.texts() == []


def test_a_queued_job_cannot_bring_back_what_was_deleted(kim, tune, run_jobs):
    [bees] = kim.say("I keep bees")
    tune(clauses_at_once=1)
    post(kim, *HOBBIES)
    kim.call("DELETE", f"/memories/{bees['id']}")
    run_jobs()
    assert kim.texts() == sorted(HOBBIES[1:])


def shoe_sizes(message):
    if "size 42" in message:
        yield Proposal(quote=message, text="Wears size 42", setting=Setting("shop", "shoeSize", "42"))
    yield Proposal(quote="words that nobody said")


def broken(message):
    raise ValueError(message)


@pytest.fixture
def _extractors(settings):
    settings.PREFSITE_EXTRACTORS = [f"{__name__}.broken", f"{__name__}.shoe_sizes"]


@pytest.mark.usefixtures("_extractors")
def test_an_operators_extractor_adds_only_what_it_can_quote(kim):
    kim.say("Have you got these in size 42?")
    assert kim.texts() == ["Wears size 42"]
    assert kim.call("GET", "/preferences/shop/shoeSize")["value"] == "42"


@pytest.mark.usefixtures("_extractors")
def test_deleted_words_leave_a_neighbours_quote(kim):
    bees, _ = kim.say("I keep bees. Have you got these in size 42?")
    kim.call("DELETE", f"/memories/{bees['id']}")
    assert kim.texts() == ["Wears size 42"]
    assert "bees" not in kim.exported()


def test_two_agents_that_use_one_conversation_id_have_a_line_each(kim, other_agent):
    kim.say("How do I prune an apple tree?", conversation_id="1")
    other_agent.say("How do I treat my eczema?", conversation_id="1")
    told = [(word in kim.exported(), word in other_agent.exported()) for word in ("apple", "eczema")]
    assert told == [(True, False), (False, True)]


def test_a_transcript_leaves_out_a_question_about_what_is_never_to_be_remembered(kim):
    set_privacy(kim.person(), never_remember=["my health"], transcript_days=3)
    kim.say("What should I take for a migraine? How do I prune an apple tree?")
    [turn] = transcripts_of(kim.person())
    assert ("migraine" in turn.text, "apple tree" in turn.text) == (False, True)
