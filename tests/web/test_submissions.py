"""A form acts on the memory that it was drawn for, and only once."""

import re
from uuid import UUID

import pytest
from django.test import Client

from profiles.access.agents import agent_with_token
from profiles.access.tokens import make_personal_token
from profiles.memory.writing.editing import Edit, edit
from profiles.models import Agent, Submission, User
from profiles.web import submissions
from tests.servers import ROOT
from tests.web.forms import form_on

HTMX = {"HX-Request": "true"}
CHOICES = {"ask_first": "always", "never_remember": "Dana", "transcript_days": 0, "note_days": 365}
SIGNING_IN = ("account/login", "account/logout", "account/signup", "account/password_reset", "links/")


@pytest.mark.parametrize("headers", [{}, HTMX])
def test_a_tab_left_open_saves_nothing_to_whoever_signed_in_since(signed_in, kim, headers):
    form, lee = form_on(signed_in.get("/privacy/"), "/privacy/choose") | CHOICES, kim.about("lee")
    signed_in.force_login(lee.account())
    answer = signed_in.post("/privacy/choose", form, headers=headers)
    assert lee.person().profile.details.privacy.never_remember == []
    assert (answer.status_code, "another memory" in answer.text) == (409, True)
    signed_in.force_login(kim.account())
    signed_in.post("/privacy/choose", form, headers=headers)
    assert kim.person().profile.details.privacy.never_remember == ["Dana"]


def test_every_form_behind_the_sign_in_is_bound():
    top = ROOT / "templates"
    unbound = {str(path.relative_to(top)) for path in top.rglob("*.html") if "{% csrf_token %}" in path.read_text()}
    assert {name for name in unbound if not name.startswith(SIGNING_IN)} == {"base.html", "frame/form_fields.html"}


def test_every_page_says_whose_memory_is_open(signed_in):
    assert "Memory of <bdi>kim</bdi>" in signed_in.get("/privacy/").text
    signed_in.force_login(User.objects.create_user("ada", password="quiet-harbour-9"))
    for _visit in ("first", "later"):
        assert "Memory of <bdi>ada</bdi>" in signed_in.get("/").text


def test_reloading_the_admins_new_agent_page_makes_no_second_agent(admin_client):
    address = "/admin/profiles/agent/add/"
    form = form_on(admin_client.get(address), "Add the agent") | {"name": "Shop"}
    token = admin_client.post(address, form).context["token"]
    assert "done already" in admin_client.post(address, form).text
    assert list(Agent.objects.all()) == [agent_with_token(token)]


def test_nor_does_it_rotate_a_token_again(admin_client, kim):
    address = f"/admin/profiles/agent/{kim.agent.id}/change/"
    form = form_on(admin_client.get(address), "_rotate") | {"name": "Helpdesk", "is_active": "on", "_rotate": "on"}
    token = admin_client.post(address, form).context["token"]
    admin_client.post(address, form)
    assert agent_with_token(token) == kim.agent


def test_a_second_erasure_by_an_admin_leads_to_the_same_receipt(admin_client, kim):
    address = f"/admin/people/{kim.person().profile.id}/erase/"
    form = form_on(admin_client.get(address), "confirmed") | {"confirmed": "on"}
    assert admin_client.post(address, form).url == admin_client.post(address, form).url


def test_a_personal_token_is_made_once_and_replaced_once(signed_in, kim):
    form = form_on(signed_in.get("/agents/"), "/agents/tokens") | {"name": "Editor", "rights": "read"}
    for _ in range(2):
        signed_in.post("/agents/tokens", form)
    address = f"/agents/{kim.person().profile.tokens.get().id}/token/rotate"
    form = form_on(signed_in.get(address), address)
    token = re.search(r"psk_[\w-]+", signed_in.post(address, form).text)[0]
    assert "done already" in signed_in.post(address, form, headers=HTMX, follow=True).text
    assert agent_with_token(token)


def test_an_undo_sent_twice_goes_back_one_step(signed_in, kim):
    [memory] = kim.say("I keep bees")
    for text in ("I keep wasps", "I keep goats"):
        edit(kim.person(), UUID(memory["id"]), Edit(text=text))
    address = f"/memory/{memory['id']}/"
    form = form_on(signed_in.get(address), "/undo")
    assert [signed_in.post(f"{address}undo", form).url for _ in range(2)] == [address, address]
    assert kim.texts() == ["I keep wasps"]


def test_a_form_that_was_refused_can_be_sent_again(signed_in, kim, settings):
    form = form_on(signed_in.get("/agents/"), "/agents/tokens") | {"name": "Editor", "rights": "read"}
    for is_offered in (False, True):
        settings.PREFSITE_PERSONAL_TOKENS = is_offered
        signed_in.post("/agents/tokens", form)
    assert kim.person().profile.tokens.count() == 1


def test_a_form_that_is_still_being_acted_on_is_not_acted_on_again(signed_in, kim, monkeypatch):
    address = f"/agents/{make_personal_token(kim.person(), name='Editor')[0].id}/token/rotate"
    form = form_on(signed_in.get(address), address)
    signed_in.post(address, form)
    Submission.objects.update(is_done=False)
    monkeypatch.setattr(submissions, "PATIENCE_SECONDS", 0.1)
    assert signed_in.post(address, form).status_code == 409


def test_a_search_can_be_repeated(signed_in, kim):
    kim.say("I keep bees")
    form = form_on(signed_in.get("/memory/"), 'id="search"') | {"query": "bees"}
    assert all("I keep bees" in signed_in.post("/memory/", form, follow=True).text for _ in range(2))


def test_a_forged_form_leaves_no_row(kim):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(kim.account())
    assert browser.post("/privacy/clear", {"submission": "x"}).status_code == 403
    assert not Submission.objects.exists()
