"""One bit is flipped in sealed values of a person who has rows of every kind."""

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from profiles.behaviour.events import forget_events
from profiles.behaviour.votes import vote_totals
from profiles.index.cache import close
from profiles.index.notebook import close_notebook
from profiles.jobs import queue
from profiles.memory.privacy.choices import set_privacy
from profiles.memory.writing.writer import writing
from profiles.models import (
    Conversation,
    Disclosure,
    Event,
    Evidence,
    Job,
    Memory,
    Note,
    Pattern,
    Question,
    Transcript,
    Vote,
)
from profiles.upkeep import upkeep

ROUTES = ("memories", "preferences", "profile", "stats", "patterns", "corrections/stats", "questions", "export")
PAGES = ("home", "memories", "lines", "questions", "assistant", "agents", "access-log", "privacy", "transcripts")
CORRECTION = {"type": "correction", "data": {"original": "let a_b = 1", "corrected": "let aB = 1"}}
VOTE = {"type": "feature_vote", "data": {"feature": "search", "liked": True}}
REQUEST = "How do I fix this KeyError in my Django view?"


@pytest.fixture
def bees(kim):
    """Fills kim's profile, and gives the id of one memory."""
    kim.note("User likes figs", scenes=["home"])
    set_privacy(kim.person(), transcript_days=30)
    [bees] = kim.say("I keep bees")
    kim.say(REQUEST, conversation_id="first")
    for event in (CORRECTION, VOTE):
        kim.call("POST", "/events", event)
    kim.context("How do I harvest honey?", conversation_id="first")
    return bees["id"]


def damage(row, field="sealed"):
    sealed = bytearray(getattr(row, field))
    sealed[-1] ^= 1
    type(row).objects.filter(id=row.id).update(**{field: bytes(sealed)})
    close(getattr(row, "profile", row))
    close_notebook(getattr(row, "profile", row))
    return str(row.id)


def read_everything(kim, browser):
    for route in ROUTES:
        kim.call("GET", f"/{route}")
    kim.context("What should I cook?", conversation_id="first", include_profile=True)
    vote_totals()
    details = [reverse("memory", args=[memory["id"]]) for memory in kim.memories()]
    for page in (*map(reverse, PAGES), *details, reverse("privacy-export", args=["json"])):
        assert browser.get(page).status_code == 200, page


def write_everything(kim):
    kim.say(f"{REQUEST} I play the cello.", conversation_id="first")
    for event in (CORRECTION, VOTE):
        kim.call("POST", "/events", event)
    kim.call("DELETE", f"/memories/{kim.note('User rows')['id']}")
    assert kim.call("POST", "/consolidate")["errors"] == []
    with writing(kim.person()) as writer:
        forget_events(writer, lambda text: "tennis" in text)
    upkeep()


@pytest.mark.parametrize("model", [Evidence, Conversation, Note, Transcript, Event, Pattern, Vote, Disclosure])
def test_a_damaged_row_is_reported_and_takes_no_memory_page_export_or_erasure_with_it(
    kim, bees, signed_in, model, caplog
):
    before = kim.texts()
    damaged = [damage(row) for row in model.objects.all()][-1]
    read_everything(kim, signed_in)
    assert kim.texts() == before
    write_everything(kim)
    assert f"{model.LABEL} {damaged} does not open" in caplog.text
    assert "bees" not in caplog.text
    assert not [record for record in caplog.records if record.exc_info]
    kim.call("DELETE")
    assert not model.objects.exists()


def test_a_damaged_memory_is_the_only_one_lost_and_its_question_is_not_asked(kim, bees, signed_in, caplog):
    others = [text for text in kim.texts() if text != "I keep bees"]
    Question.objects.create(profile=kim.access.profile, kind=Question.Kind.REVIEW, memory_id=bees)
    assert "bees" in str(kim.call("GET", "/questions"))
    damage(Memory.objects.get(id=bees))
    read_everything(kim, signed_in)
    assert (kim.texts(), f"memory {bees} does not open" in caplog.text) == (others, True)
    assert "bees" not in str(kim.call("GET", "/questions"))
    write_everything(kim)
    assert [memory["change"] for memory in kim.say("I keep bees")] == ["added"]
    kim.call("DELETE")
    assert not Memory.objects.exists()


def test_damaged_vectors_are_worked_out_again(kim, bees, caplog):
    damage(Memory.objects.get(id=bees), "vectors")
    assert "I keep bees" in kim.context("How do I harvest honey?")["prompt"]
    assert f"vectors {bees} does not open" in caplog.text


def test_a_deletion_takes_the_damaged_rows_that_may_hold_its_words(kim, bees):
    damaged = [damage(model.objects.first()) for model in (Transcript, Event)]
    kim.call("DELETE", f"/memories/{bees}")
    assert not any(model.objects.filter(id__in=damaged) for model in (Transcript, Event))


@pytest.mark.parametrize("field", ["sealed", "wrapped_key"])
def test_a_damaged_profile_gives_out_nothing_says_why_and_can_be_erased(kim, bees, field, caplog):
    """Its row holds what the person withholds, so nothing can safely be served without it."""
    lee = kim.about("lee")
    lee.note("User rows")
    profile = damage(kim.access.profile, field)
    client = Client(raise_request_exception=False, headers={"Authorization": f"Bearer {kim.token}"})
    response = client.get(f"{kim.root}/memories")
    assert (response.status_code, "damaged" in response.json()["detail"]) == (500, True)
    assert f"{profile} does not open" in caplog.text
    assert lee.texts() == ["User rows"]
    kim.call("DELETE")
    assert not Memory.objects.filter(profile=profile).exists()


def test_a_damaged_job_stops_and_is_not_tried_for_ever(kim, tune, caplog):
    tune(clauses_at_once=0)
    job = kim.call("POST", "/import", b"Keeps bees")["job"]["id"]
    damage(Job.objects.get(id=job))
    queue.run(job)
    assert kim.call("GET", f"/import/{job}")["stopped"]
    assert (Job.objects.get(id=job).due_at, f"job {job} does not open" in caplog.text) == (None, True)


def test_a_command_lists_the_damage_by_id_alone(kim, bees, capsys):
    lee = kim.about("lee")
    lee.call("DELETE", f"/memories/{lee.note('User rows')['id']}")
    call_command("find_damage")
    assert capsys.readouterr().out == "Every sealed value opens.\n"
    damage(Memory.objects.get(id=bees), "vectors")
    event, kims, lees = damage(Event.objects.get()), kim.access.profile.id, damage(lee.access.profile)
    with pytest.raises(CommandError, match="values: 3"):
        call_command("find_damage")
    assert set(capsys.readouterr().out.splitlines()) == {
        f"In profile {kims}, vectors {bees} does not open",
        f"In profile {kims}, event {event} does not open",
        f"In profile {lees}, profile {lees} does not open",
    }
