import pytest

from profiles.access.reach import on_try_it
from profiles.memory.privacy.access_log import WhyWithheld
from profiles.memory.writing.switching import Switch, switch
from profiles.models import Disclosure, Memory, Profile
from profiles.recall.context import compose
from profiles.recall.omissions import Cause, omissions
from profiles.recall.situation import Situation
from tests.consolidation.steps import active
from tests.llm.conftest import model  # noqa: F401

DINNER = "Where should I eat tonight?"


def test_each_omission_has_its_cause(kim, other_agent):
    kim.say("I'm vegan")
    switch(kim.person(), active(kim)[0].id, Switch.PAUSE)
    other_agent.say("I'm allergic to peanuts")
    kim.say("I love Thai food", scene="weekend")
    kim.note("User likes sushi restaurants", source="tool_output")
    kim.say("I prefer short answers")
    kim.say("I prefer detailed answers", scene="work")
    kim.say("Whenever I ask for code, list the steps first")
    kim.say("I play the oboe")
    situation = Situation(on_try_it(kim.person(), kim.agent), DINNER, conversation_id="", scene="work", intent=None)
    assert {each.memory.text: each.cause for each in omissions(situation, compose(situation))} == {
        "I'm vegan": WhyWithheld.PAUSED,
        "I'm allergic to peanuts": WhyWithheld.SENSITIVE,
        "I love Thai food": Cause.SCENE,
        "User likes sushi restaurants": WhyWithheld.OBSERVED,
        "I prefer short answers": Cause.OVERRULED,
        "Whenever I ask for code, list the steps first": Cause.CONDITION,
    }


def test_a_preview_is_not_logged_as_a_look(signed_in, kim):
    kim.say("I'm vegan")
    assert (
        "&quot;I&#x27;m vegan" in signed_in.post("/try/ask", {"query": DINNER, "agent": kim.agent.id}, follow=True).text
    )
    assert not Disclosure.objects.exists()


def test_a_password_account_cannot_look_through_the_operators_agents(admin_client, kim):
    assert "Helpdesk" not in admin_client.get("/try/").text
    assert admin_client.post("/try/ask", {"query": DINNER, "agent": kim.agent.id}).status_code == 422


def test_a_secret_is_not_shown_back(signed_in):
    page = signed_in.post("/try/say", {"message": "My password is hunter2-Xy9"}).text
    assert "was dropped" in page
    assert "hunter2" not in page


def test_a_models_reply_is_shown_as_text(signed_in, model):  # noqa: F811
    model.says("<b>Lentils</b>")
    page = signed_in.post("/try/say", {"message": "I'm vegan"}).text
    assert "&lt;b&gt;Lentils" in page
    assert "there is no reply" not in page


def test_when_the_model_fails_what_was_learnt_is_still_shown(signed_in, model):  # noqa: F811
    model.answers(400)
    page = signed_in.post("/try/say", {"message": "I'm vegan"}).text
    assert "The language model is not set up correctly" in page
    assert "<strong>Learnt</strong>" in page


def test_the_sandbox_is_the_persons_own_and_leaves_nothing(signed_in, kim):
    kim.say("I live in Berlin")
    for _ in range(2):
        signed_in.post("/try/sandbox/load")
    assert signed_in.get("/try/sandbox/").text.count(">I live in Leeds</bdi>") == 1
    assert kim.texts("all") == ["I live in Berlin"]
    signed_in.force_login(kim.about("lee").account())
    assert "What was learnt" not in signed_in.get("/try/sandbox/").text
    signed_in.force_login(kim.account())
    for _ in range(2):
        assert signed_in.post("/try/sandbox/clear").status_code == 302
    assert signed_in.post("/try/sandbox/", {"query": DINNER}).status_code == 200
    assert (Profile.objects.count(), Memory.objects.count()) == (2, 1)


@pytest.mark.parametrize("route", ["say", "ask", "sandbox/", "sandbox/load", "sandbox/clear"])
def test_an_operator_can_hide_it(signed_in, settings, route):
    settings.PREFSITE_TRY_IT = False
    assert "/try/" not in signed_in.get("/").text
    assert (signed_in.get("/try/").status_code, signed_in.post(f"/try/{route}").status_code) == (404, 404)
