from uuid import UUID

import pytest

from profiles.memory.writing.editing import Edit, edit
from profiles.memory.writing.scenes import rename_scene, scenes_of
from tests.clients import AgentApi

VAGUE = "What do you think?"


@pytest.fixture
def _scenes(kim):
    kim.say("I use Java and Spring for backend services", scene="work")
    kim.say("I love baking sourdough bread", scene="home")


def test_identity_and_allergies_are_universal_wherever_said(kim):
    said = kim.say("My name is Mina. I'm allergic to peanuts. I use Java.", scene="work")
    assert [memory["scenes"] for memory in said] == [[], [], ["work"]]


@pytest.mark.usefixtures("_scenes")
@pytest.mark.parametrize(
    ("query", "scene"),
    [("How do I test a Spring controller?", "work"), ("Why is my bread so dense?", "home"), (VAGUE, None)],
)
def test_the_scene_is_predicted_from_the_request(kim, query, scene):
    context = kim.context(query)
    assert (context["scene"], [memory["scenes"] for memory in context["memories"]]) == (
        scene,
        [[scene]] if scene else [],
    )


@pytest.mark.usefixtures("_scenes")
def test_a_guess_is_kept_for_its_conversation_and_revised(kim):
    queries = ["How do I test a Spring controller?", VAGUE, "Why is my bread so dense?", VAGUE]
    assert [kim.context(query, conversation_id="c1")["scene"] for query in queries] == ["work", "work", "home", "home"]
    assert kim.context(VAGUE, conversation_id="c2")["scene"] is None


@pytest.mark.usefixtures("_scenes")
def test_an_agent_that_is_always_in_one_scene_tips_it(kim):
    editor = AgentApi("Editor")
    for _ in range(3):
        editor.say("Thanks", scene="work")
    assert (editor.context(VAGUE)["scene"], kim.context(VAGUE)["scene"]) == ("work", None)


def test_merging_scenes_leaves_a_key_one_value(kim):
    kim.say("I prefer dark mode. I use Java.", scene="office")
    kim.say("I prefer light mode", scene="work")
    rename_scene(kim.person(), "office", "work")
    assert (scenes_of(kim.person()), kim.texts()) == ({"work": 2}, ["I prefer light mode", "I use Java"])


def test_a_scene_matches_in_any_case_and_under_its_old_name(kim):
    kim.say("I use Vim", scene="Work")
    rename_scene(kim.person(), "Work", "office")
    assert kim.say("I use Postgres", scene="WORK")[0]["scenes"] == ["office"]
    for scene in ("work", "Office"):
        assert "Vim" in kim.context("Which editor plug-in should I install?", scene=scene)["prompt"]


def test_a_scene_is_not_guessed_from_its_name_as_a_word(kim):
    kim.say("I prefer formal answers", scene="work")
    assert kim.context("my kettle does not work")["scene"] is None


def test_a_taboo_keeps_to_the_scene_that_the_person_gave_it(kim):
    [taboo] = kim.say("Never mention my ex")
    edit(kim.person(), UUID(taboo["id"]), Edit(scenes=frozenset(["work"])))
    assert ["my ex" in kim.context("Hello", scene=scene)["prompt"] for scene in ("work", "home")] == [True, False]
