import pytest
from django.contrib.admin.models import LogEntry

from profiles.access.agents import agent_with_token, try_it_agent
from profiles.access.reach import as_person
from profiles.models import Agent, Disclosure, User

PASSWORD = {"password1": "quiet-harbour-9", "password2": "quiet-harbour-9", "usable_password": "true"}


def test_the_admin_has_no_sign_in_form_of_its_own(client, admin_user):
    response = client.post("/admin/login/", {"username": "admin", "password": "password"})
    assert response.url.startswith("/accounts/login/")
    assert "_auth_user_id" not in client.session


def test_a_portal_user_is_hidden_and_gets_no_password_or_role(admin_client, kim):
    visitor = kim.account()
    url = f"/admin/profiles/user/{visitor.id}/"
    assert visitor.username not in admin_client.get("/admin/profiles/user/").text
    assert admin_client.post(f"{url}password/", PASSWORD).status_code == 404
    admin_client.post(f"{url}change/", {"username": "kim", "is_staff": "on", "is_active": "on"})
    visitor.refresh_from_db()
    assert visitor.came_by_portal


def test_setting_an_accounts_password_shows_in_its_access_log(admin_client):
    admin_client.post("/admin/profiles/user/add/", {"username": "lee", **PASSWORD})
    lee = User.objects.get(username="lee")
    profile, url = as_person(lee).profile, f"/admin/profiles/user/{lee.id}/password/"
    admin_client.post(url, PASSWORD | {"password2": "mistyped"})
    assert not Disclosure.objects.exists()
    admin_client.post(url, PASSWORD)
    assert Disclosure.objects.get(route="reveal").open(profile)["admin"] == "admin"


def test_an_agent_is_added_rotated_and_switched_off(admin_client):
    first = admin_client.post("/admin/profiles/agent/add/", {"name": "Shop"}).context["token"]
    url = f"/admin/profiles/agent/{agent_with_token(first).id}/change/"
    second = admin_client.post(url, {"name": "Shop", "is_active": "on", "_rotate": "on"}).context["token"]
    assert (agent_with_token(first), agent_with_token(second).name) == (None, "Shop")
    assert second not in admin_client.get(url).text + str(list(LogEntry.objects.values())) + str(admin_client.cookies)
    admin_client.post(url, {"name": "Shop", "_save": "on"})
    assert agent_with_token(second) is None


@pytest.mark.parametrize("name", ["", "x" * 101, "two\nlines", "try it"])
def test_a_bad_name_makes_no_agent(admin_client, name):
    response = admin_client.post("/admin/profiles/agent/add/", {"name": name})
    assert (response.status_code, list(response.context["form"].errors)) == (400, ["name"])
    assert not Agent.objects.exists()


def test_one_who_may_only_view_agents_gets_no_token(staff, kim):
    viewer = staff("view_agent")
    assert viewer.post("/admin/profiles/agent/add/", {"name": "Shop"}).status_code == 403
    assert viewer.post(f"/admin/profiles/agent/{kim.agent.id}/change/", {"_rotate": "on"}).status_code == 403


def test_only_the_operators_agents_are_listed(admin_client, kim):
    try_it_agent()
    Agent.objects.create(name="Diary", owner=kim.person().profile)
    assert list(admin_client.get("/admin/profiles/agent/").context["cl"].result_list) == [kim.agent]


def test_an_agent_is_renamed_everywhere_and_no_two_share_a_name(admin_client, kim, other_agent):
    [memory] = kim.say("I keep bees")
    url = f"/admin/profiles/agent/{kim.agent.id}/change/"
    assert "Another agent has this name" in admin_client.post(url, {"name": "SHOP", "is_active": "on"}).text
    assert "Another agent has this name" in admin_client.post("/admin/profiles/agent/add/", {"name": "shop"}).text
    admin_client.post(url, {"name": "Front desk", "is_active": "on"})
    assert [each["agent"] for each in kim.call("GET", f"/memories/{memory['id']}")["evidence"]] == ["Front desk"]
