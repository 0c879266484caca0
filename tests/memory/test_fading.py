from datetime import timedelta
from uuid import UUID

from django.core.management import call_command
from django.utils import timezone

from profiles.memory.writing.editing import Edit, edit, resume
from profiles.memory.writing.preferences import set_preference
from profiles.upkeep import upkeep
from tests.time_travel import ago

VERBOSITY = "/preferences/workflow/verbosity"


def put(kim, days):
    return kim.call("PUT", VERBOSITY, {"value": "minimal", "strength": 0.5, "occurred_at": ago(days=days)})


def test_a_key_loses_one_percent_a_day_however_often_the_job_runs(kim):
    put(kim, days=10)
    for _ in range(2):
        assert (upkeep()["faded"], kim.call("GET", VERBOSITY)["strength"]) == (0, 0.45)


def test_being_given_to_an_agent_renews_it(kim):
    put(kim, days=10)
    kim.context("Hello")
    assert kim.call("GET", VERBOSITY)["strength"] == 0.5


def test_below_a_tenth_it_fades_and_can_be_restored(kim, capsys):
    faded = put(kim, days=81)
    assert (kim.texts(), kim.context("Hello")["memories"]) == ([], [])
    call_command("upkeep")
    assert "faded: 1" in capsys.readouterr().out
    assert upkeep()["faded"] == 0
    resume(kim.person(), UUID(faded["id"]))
    assert kim.call("GET", VERBOSITY)["strength"] == 0.5


def test_an_old_history_that_repeats_a_key_makes_one_memory(kim):
    for days in (400, 300, 200, 1):
        kim.say("I prefer short answers", occurred_at=ago(days=days))
    assert [(memory["status"], len(memory["evidence"])) for memory in kim.memories("all")] == [("active", 4)]


def test_what_the_person_said_does_not_fade_and_is_reviewed_instead(kim):
    kim.say("Always answer in Chinese", occurred_at=ago(days=400))
    assert (upkeep()["questions"], upkeep()["faded"]) == (1, 0)
    assert "Always answer in Chinese" in kim.context("Hello")["prompt"]
    assert [question["kind"] for question in kim.call("GET", "/questions")["results"]] == ["review"]


def test_just_above_a_tenth_it_does_not(kim):
    assert put(kim, days=79)["status"] == "active"


def test_facts_pins_and_what_the_person_set_never_fade(kim, monkeypatch):
    _, _, dark = kim.say("I'm allergic to peanuts. I love jazz. I prefer dark mode.")
    edit(kim.person(), UUID(dark["id"]), Edit(pinned=True))
    set_preference(kim.person(), "format", "units", value="metric")
    put(kim, days=0)
    later = timezone.now() + timedelta(days=3650)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert upkeep()["faded"] == 1
    assert [memory["strength"] for memory in kim.memories()] == [0.8] * 4
