import pytest

from profiles.access.tokens import (
    MOST_TOKENS,
    make_personal_token,
    revoke_personal_token,
    rotate_personal_token,
    set_scopes,
)
from profiles.errors import Forbidden, Invalid, Missing
from profiles.models import Agent, Scope
from tests.clients import AgentApi, Api


@pytest.fixture
def laptop(kim):
    return AgentApi(user="me", agent=make_personal_token(kim.person(), name="Laptop"))


def test_a_token_reaches_its_owner_and_nobody_else(kim, laptop):
    kim.say("I keep bees")
    assert laptop.texts() == ["I keep bees"]
    assert laptop.about("kim").request("GET", "/memories").status_code == 404
    assert laptop.request("POST", "/portal-link", {}).status_code == 403
    assert laptop.request("DELETE").status_code == 403


def test_deleting_and_exporting_must_be_given(kim, laptop):
    route = f"/memories/{laptop.note('User plays chess')['id']}"
    assert [laptop.request("GET", "/export").status_code, laptop.request("DELETE", route).status_code] == [403, 403]
    set_scopes(kim.person(), laptop.agent.id, list(Scope))
    assert [laptop.request("GET", "/export").status_code, laptop.request("DELETE", route).status_code] == [200, 204]


def test_a_token_that_only_writes_reads_nothing(kim, laptop):
    kim.say("I keep bees")
    set_scopes(kim.person(), laptop.agent.id, [Scope.WRITE])
    assert laptop.texts() == []
    assert laptop.note("User plays chess")["text"] == "User plays chess"


def test_a_default_scene_holds_for_what_the_token_writes(kim):
    editor = AgentApi(user="me", agent=make_personal_token(kim.person(), name="Editor", default_scene="work"))
    assert editor.context("Hello")["scene"] == "work"


def test_rotating_ends_the_old_token_and_keeps_the_agent(kim, laptop):
    laptop.say("I have diabetes")
    renewed = Api(rotate_personal_token(kim.person(), laptop.agent.id), "me")
    assert laptop.request("GET", "/memories").status_code == 401
    assert renewed.texts() == ["I have diabetes"]


def test_a_revoked_token_cannot_be_revived(kim, laptop):
    revoke_personal_token(kim.person(), laptop.agent.id)
    assert laptop.request("GET", "/memories").status_code == 401
    with pytest.raises(Missing):
        rotate_personal_token(kim.person(), laptop.agent.id)


@pytest.mark.parametrize("operation", [rotate_personal_token, revoke_personal_token])
def test_only_its_owner_changes_a_token(kim, laptop, operation):
    for access, agent in [(kim.about("lee").person(), laptop.agent), (kim.person(), kim.agent)]:
        with pytest.raises(Missing):
            operation(access, agent.id)
    with pytest.raises(Forbidden):
        operation(laptop.access, laptop.agent.id)


@pytest.mark.parametrize(("name", "scopes"), [(" ", [Scope.READ]), ("Laptop", [])])
def test_a_refused_token_is_not_stored(kim, name, scopes):
    with pytest.raises(Invalid):
        make_personal_token(kim.person(), name=name, scopes=scopes)
    assert Agent.objects.count() == 1


def test_there_is_a_limit(kim):
    person = kim.person()
    for number in range(MOST_TOKENS):
        make_personal_token(person, name=f"Tool {number}")
    with pytest.raises(Invalid):
        make_personal_token(person, name="One more")


def test_a_site_without_tokens_makes_none_but_lets_old_ones_be_revoked(kim, laptop, settings):
    settings.PREFSITE_PERSONAL_TOKENS = False
    with pytest.raises(Forbidden):
        make_personal_token(kim.person(), name="Phone")
    revoke_personal_token(kim.person(), laptop.agent.id)
    assert laptop.request("GET", "/memories").status_code == 401
