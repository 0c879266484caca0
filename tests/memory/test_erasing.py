import pytest
from django.apps import apps
from django.db import connection

from profiles.access.reach import as_person
from profiles.errors import Conflict
from profiles.learning.sandbox import load_sample
from profiles.memory.privacy.erasing import erase
from profiles.memory.writing.remembering import remember
from profiles.models import Memory, Profile, User


def test_erasure_leaves_only_a_marker(kim, signed_in, tune):
    kim.say("I live in Oslo. I'm a teacher. I'm a nurse.")
    kim.context("Where do I live?")
    tune(clauses_at_once=1)
    kim.say("I keep bees. I like figs.")
    assert kim.request("DELETE").status_code == 204
    left = {model.__name__ for model in apps.get_app_config("profiles").get_models() if model.objects.exists()}
    assert left <= {"Profile", "Agent", "Installation", "Job", "Retraction", "Tally"}
    job = "scrub" if connection.vendor == "sqlite" else None
    assert list(Profile.objects.values_list("wrapped_key", "sealed", "job__kind")) == [(b"", b"", job)]
    assert signed_in.get("/memory/").status_code == 302


def test_nothing_is_learnt_until_the_id_is_enrolled_again(kim):
    kim.say("I keep bees")
    kim.call("DELETE")
    for route, body in (("/conversations", {"messages": []}), ("/memories", {"text": "x"}), ("/portal-link", {})):
        assert kim.request("POST", route, body).status_code == 409
    assert (kim.texts("all"), kim.context("bees")["memories"]) == ([], [])
    kim.call("PUT")
    kim.say("I like figs")
    assert kim.texts("all") == ["I like figs"]


def test_enrolling_someone_who_was_not_erased_loses_nothing(kim):
    kim.say("I keep bees")
    kim.call("PUT")
    assert kim.texts() == ["I keep bees"]


def test_a_write_that_began_before_an_erasure_is_refused(kim):
    kim.say("I keep bees")
    began = kim.access
    kim.call("DELETE")
    kim.call("PUT")
    with pytest.raises(Conflict):
        remember(began, text="User likes figs")


@pytest.mark.parametrize(("method", "route"), [("DELETE", ""), ("PUT", ""), ("POST", "/portal-link")])
def test_only_a_portal_agent_erases_enrols_and_mints_links(other_agent, method, route):
    assert other_agent.request(method, route, {}).status_code == 403
    assert not Profile.objects.exists()


def test_the_sandbox_goes_with_its_person(kim):
    load_sample(kim.person())
    assert (Profile.objects.count(), Memory.objects.exists()) == (2, True)
    kim.call("DELETE")
    assert (Profile.objects.count(), Memory.objects.exists()) == (1, False)


def test_an_account_without_a_password_outlasts_its_erasure_unless_it_came_by_portal(kim):
    visitor, own = kim.account(), User.objects.create_user("from-a-provider")
    for user in (visitor, own):
        erase(as_person(user))
    assert list(User.objects.all()) == [own]
