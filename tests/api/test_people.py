import pytest

from profiles.access.reach import as_person
from profiles.learning.sandbox import load_sample
from profiles.memory.writing.remembering import remember
from profiles.models import Profile, User
from tests.api.routes import operations


@pytest.mark.parametrize("outsider", ["kim2", "Kim", "kim ", "ki"])
def test_no_route_shows_or_changes_another_persons_memory(kim, outsider):
    bees, _ = kim.say("I keep bees and I prefer dark mode")
    before = kim.memories("all")
    other = kim.about(outsider)
    other.say("I like figs")
    for method, route, body in operations(id=bees["id"], conversation_id="1", category="ui", key="theme"):
        response = other.request(method, route, body)
        assert response.status_code == 404 if bees["id"] in route else response.status_code < 500, (method, route)
        assert b"bees" not in response.content
        assert b"prefer dark" not in response.content
    assert kim.memories("all") == before


def test_an_agent_never_reaches_a_password_account_of_the_same_name(kim):
    remember(as_person(User.objects.create_user("kim", password="x")), text="I keep bees")
    assert kim.texts("all") == []


@pytest.mark.parametrize("user", ["kim@example.com", "林小满", "a b%c?d", "x" * 255])
def test_any_id_without_a_slash_works(kim, user):
    kim.about(user).say("I keep bees")
    assert kim.about(user).texts() == ["I keep bees"]


@pytest.mark.parametrize(("user", "status"), [("me", 403), ("x" * 256, 400)])
def test_some_ids_are_refused(kim, user, status):
    assert kim.about(user).request("GET", "/memories").status_code == status


def test_a_portal_agent_lists_the_operators_people_and_nobody_else(kim, other_agent):
    for user in ("kim", "林小满", "gone"):
        kim.about(user).say("ok")
    kim.about("gone").call("DELETE")
    as_person(User.objects.create_user("ada", password="x"))
    load_sample(kim.person())
    kim.root = other_agent.root = "/api/v1/users"
    assert sorted(person["id"] for person in kim.call("GET")["results"]) == ["kim", "林小满"]
    assert other_agent.request("GET").status_code == 403


def test_the_first_write_creates_the_profile_even_if_it_teaches_nothing(kim):
    assert kim.say("ok") == []
    assert Profile.objects.get().details.operator_id == "kim"
