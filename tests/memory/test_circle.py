import json

import pytest

from profiles.learning.forgetting import clear
from profiles.memory.privacy.choices import set_privacy
from profiles.memory.writing.editing import pause
from profiles.memory.writing.people_and_pets import (
    companions_of,
    forget_companion,
    join_companions,
    mentions_of,
    rename_companion,
)
from profiles.transfer.export import export_json
from tests.transfer.files import by_person


def circle(kim):
    return {each.subject.name or each.subject.role: each for each in companions_of(kim.person())}


def counts(kim):
    return {name: len(each.memories) for name, each in circle(kim).items()}


@pytest.fixture
def family(kim):
    for text in ("My son Loe is six", "My son loves dinosaurs", "I have a cat called Miso", "I keep bees"):
        kim.say(text)


def test_each_has_all_that_is_known_of_them(kim, family):
    assert counts(kim) == {"Loe": 2, "Miso": 1}


def test_the_person_is_not_among_them_under_their_own_name(kim):
    kim.say("My name is Maya")
    assert kim.note("Maya likes detective novels")["subject"] is None
    assert counts(kim) == {}


def test_a_new_name_holds_for_agents_and_for_what_is_said_later(kim, family):
    rename_companion(kim.person(), circle(kim)["Loe"].id, name="Leo", role="son")
    kim.say("My son Loe plays the drums")
    kim.say("My son goes to chess club")
    assert counts(kim) == {"Leo": 4, "Miso": 1}
    assert '"My son Loe is six" (about "Leo", ' in kim.context("How old is Leo?")["prompt"]


def test_the_name_reaches_no_agent_once_its_memories_are_paused(kim):
    kim.say("My brother is a pilot")
    rename_companion(kim.person(), (brother := circle(kim)["brother"]).id, name="Ivo", role="brother")
    pause(kim.person(), brother.id)
    kim.say("My brother loves jazz")
    assert "Ivo" not in kim.exported()


def test_two_that_are_one_are_joined_and_come_back_so_from_an_export(kim):
    kim.say("My partner is a nurse")
    kim.say("My friend Ana loves jazz")
    join_companions(kim.person(), circle(kim)["partner"].id, other=circle(kim)["Ana"].id)
    assert [each["subject"] for each in kim.memories()] == [{"role": "partner", "name": "Ana"}] * 2
    saved = export_json(kim.person())
    clear(kim.person())
    by_person(kim.person(), saved)
    assert counts(kim) == {"Ana": 2}


def test_forgetting_one_leaves_no_word_of_them(kim, family):
    set_privacy(kim.person(), transcript_days=7)
    kim.say("Took Loe to the aquarium on Saturday.")
    assert [note.text for note in mentions_of(kim.person(), circle(kim)["Loe"]).notes] == kim.notes() != []
    forget_companion(kim.person(), circle(kim)["Loe"].id)
    assert kim.texts("all") == ["I have a cat called Miso", "I keep bees"]
    assert "Loe" not in json.dumps(json.loads(export_json(kim.person())))
