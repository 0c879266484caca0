"""Consent, and the life and end of what it gives. test_connecting.py has the official client."""

import re
from datetime import timedelta

import pytest
from allauth.idp.oidc import models as idp
from django.test import Client
from django.utils import timezone

from profiles.access.grants import set_grant
from profiles.access.reach import as_agent, as_person
from profiles.access.tokens import revoke_personal_token
from profiles.memory.privacy.erasing import delete_account, enrol, erase
from profiles.memory.privacy.pruning import prune
from profiles.models import Agent, Installation, Scope, User
from profiles.models.details import Grant
from profiles.web.account_forms import ResetPasswordForm
from tests.clients import Api
from tests.mcp.apps import CALLBACK, App, query_of, register
from tests.operating.test_replaying import after_a_backup
from tests.web.forms import form_on


@pytest.fixture
def ana(db, client):
    """A password account, signed in."""
    Installation.key()
    client.force_login(user := User.objects.create_user("ana", password="first of many"))
    return user


@pytest.fixture
def app(ana, client):
    return App(client)


def test_consent_makes_an_agent_of_the_persons_with_the_rights_that_they_ticked(app, ana, client):
    assert not Agent.objects.exists()
    agent = app.connect(rights=["read"]).agent()
    assert (agent.owner.user, agent.name, agent.scopes) == (ana, "Chatter (chat.example)", ["read"])
    assert agent.name in client.get("/agents/").text
    client.post(f"/agents/{agent.id}/allow", {"rights": ["read", "write"], "sensitive": "heard", "notes": "heard"})
    assert as_agent(app.agent(), "me").may(Scope.WRITE)


def test_signing_in_leads_back_to_the_question(app, client):
    client.logout()
    sign_in = re.search(r'role="button" href="(.+?)"', app.ask().text)[1]
    page = client.post(sign_in, {"login": "ana", "password": "first of many"}, follow=True)
    assert "The app at chat.example is asking." in page.text


def test_saying_no_makes_nothing(app):
    assert app.answer("deny")["Location"] == f"{CALLBACK}?error=access_denied&state=s1"
    assert (Agent.objects.count(), idp.Token.objects.count()) == (0, 0)


@pytest.mark.parametrize(("rights", "why"), [([], "at least one"), (["delete"], "also be able"), (["export"], "valid")])
def test_rights_that_make_no_sense_are_asked_for_again(app, rights, why):
    again = app.answer(rights=rights)
    assert why in again.text
    assert (Agent.objects.count(), idp.Token.objects.count()) == (0, 0)
    mended = form_on(again, "/oauth/authorize") | {"action": "grant", "rights": ["read"]}
    assert app.exchange(app.browser.post("/oauth/authorize", mended)).status_code == 200


def test_an_answer_counts_only_from_the_page_and_for_the_memory_that_it_showed(app, ana, kim):
    fields = form_on(app.ask(), "/oauth/authorize") | {"action": "grant", "rights": ["read"]}
    elsewhere = Client(enforce_csrf_checks=True)
    elsewhere.force_login(ana)
    assert elsewhere.post("/oauth/authorize", fields).status_code == 403
    app.browser.force_login(kim.account())
    assert app.browser.post("/oauth/authorize", fields).status_code == 409
    assert not idp.Token.objects.exists()


def test_connecting_again_keeps_the_agent_and_what_is_kept_from_it(app, ana):
    first = app.connect(rights=["read"]).agent()
    set_grant(as_person(ana), first.id, Grant(may_write=False, barred_scenes=["home"]))
    second = App(app.browser, app.client_id).connect()
    assert second.agent() == app.agent() == first
    assert as_agent(second.agent(), "me").grant == Grant(barred_scenes=["home"])


def test_two_people_who_use_one_app_each_have_their_own_agent(app, ana, kim):
    (browser := Client()).force_login(kim.account())
    kims = App(browser, app.client_id).connect()
    revoke_personal_token(as_person(ana), app.connect().agent().id)
    assert kims.agent().owner == kim.access.profile


def test_a_code_needs_its_verifier_and_works_once(app):
    answer = app.answer()
    assert query_of(answer["Location"])["state"] == "s1"
    assert [app.exchange(answer, code_verifier=each).status_code for each in (None, "w" * 43)] == [400, 400]
    assert [app.exchange(answer).status_code for _ in range(2)] == [200, 400]


def test_a_refresh_token_works_once_and_an_access_token_for_an_hour(app):
    agent, renewed = app.connect().agent(), app.refresh().json()
    idp.Token.objects.by_value(app.tokens["access_token"]).update(expires_at=timezone.now())
    assert app.is_shut_out()
    app.tokens = renewed
    assert (app.agent(), renewed["expires_in"]) == (agent, 3600)


@pytest.mark.parametrize("named", [{}, {"resource": None}], ids=["named", "not named"])
def test_a_token_is_for_this_mcp_server_alone(app, named):
    assert app.connect(**named).agent()
    assert app.agent("http://localhost/mcp") is None
    assert Api(app.tokens["access_token"], "me").request("GET", "/memories").status_code == 401
    assert app.exchange(app.answer(), resource="https://other.example/mcp").json()["error"] == "invalid_target"


def test_revoking_is_final_even_if_the_app_is_let_in_again(app, client):
    agent = app.connect().agent()
    assert client.post(f"/agents/{agent.id}/token/rotate").status_code == 403
    client.post(f"/agents/{agent.id}/token/revoke")
    assert app.is_shut_out()
    assert App(client, app.client_id).connect().agent() != agent
    assert app.is_shut_out()


def erase_and_start_afresh(user):
    erase(as_person(user))
    enrol(as_person(user))


def reset_password(user):
    form = ResetPasswordForm({"password1": "second of many", "password2": "second of many"}, user=user)
    assert form.is_valid()
    form.save()


def switch_off(user):
    User.objects.filter(pk=user.pk).update(is_active=False)


@pytest.mark.parametrize("end", [erase_and_start_afresh, delete_account, reset_password, switch_off])
def test_what_ends_a_persons_access_ends_their_apps(app, ana, end):
    assert app.connect().agent()
    end(ana)
    assert app.is_shut_out()


def test_after_a_reset_consent_brings_the_same_agent_back(app, ana):
    agent = app.connect().agent()
    reset_password(ana)
    app.browser.force_login(ana)
    assert (app.connect().agent(), app.agent().is_suspended) == (agent, False)


def test_the_operators_erasure_ends_a_visitors_app(kim, signed_in):
    app = App(signed_in).connect()
    erase(kim.access)
    assert app.is_shut_out()


def test_a_restore_does_not_undo_a_revocation(app, ana):
    agent = app.connect().agent()
    with after_a_backup():
        revoke_personal_token(as_person(ana), agent.id)
    assert app.agent() is None


def test_an_app_can_give_up_its_tokens(app):
    assert app.connect().call("revoke", token=app.tokens["refresh_token"]).status_code == 200
    assert app.is_shut_out()


def test_without_personal_tokens_no_app_connects_and_those_that_have_go_on(app, settings):
    fields = form_on(app.connect().ask(), "/oauth/authorize") | {"action": "grant", "rights": ["read"]}
    settings.PREFSITE_PERSONAL_TOKENS = False
    assert "does not offer" in register().json()["error_description"]
    assert [app.ask().status_code, app.browser.post("/oauth/authorize", fields).status_code] == [403, 403]
    assert app.agent()
    assert app.refresh().status_code == 200


@pytest.mark.parametrize(
    "fault",
    [
        {"client_id": "unknown"},
        {"client_id": "\0"},
        {"client_id": "https://["},
        {"redirect_uri": "https://other.example/callback"},
        {"redirect_uri": "https://bank.example@chat.example/callback"},
        {"redirect_uri": None},
        {"response_type": "token"},
        {"code_challenge": None},
        {"code_challenge_method": "plain"},
        {"resource": "https://other.example/mcp"},
        {"resource": "http://["},
    ],
    ids=str,
)
def test_a_faulty_request_is_explained_and_sends_the_browser_nowhere(app, fault):
    page = app.ask(**fault)
    assert page.status_code == 400
    assert "That did not work" in page.text


@pytest.mark.parametrize("extra", [{"prompt": "none", "scope": "openid"}, {"prompt": "login"}, {"scope": "a memory"}])
def test_the_person_is_always_asked_whatever_else_an_app_asks_for(app, extra):
    assert app.connect().connect(**extra).tokens["scope"] == "memory"
    assert "id_token" not in app.tokens


def test_a_chosen_name_is_only_a_claim(ana, client):
    app = App(client, client_name="Help\u202edesk\n& “trusted” " + "x" * 70)
    assert "<bdi>Help desk &amp; “trusted” xxx" in app.ask().text
    assert app.connect().agent().name.endswith("x… (chat.example)")


def test_a_link_of_a_programs_own_is_named_and_followed(ana, client):
    app = App(client, redirect_uris=["editor://chat.example/back"])
    assert "opens “editor:” links" in app.ask(redirect_uri="editor://chat.example/back").text
    answer = app.answer(redirect_uri="editor://chat.example/back")
    assert answer["Location"].startswith("editor://chat.example/back?code")


def test_an_app_chooses_no_secret_and_no_other_flow(db):
    made = register(token_endpoint_auth_method="client_secret_post", grant_types=["client_credentials"]).json()
    assert (made["token_endpoint_auth_method"], made.get("client_secret")) == ("none", None)
    assert made["grant_types"] == ["authorization_code", "refresh_token"]


@pytest.mark.parametrize(
    ("address", "status"),
    [
        *((each, 201) for each in ("http://localhost:7777/back", "http://[::1]/back", "editor://mcp/back")),
        *((each, 400) for each in ("http://chat.example/", "javascript:void(0)", "/back", "https://[", "a://\0", 7)),
        *((each, 400) for each in ("https://a.example\\@b.example/", "https://chаt.example/", CALLBACK + "x" * 2**14)),
    ],
    ids=lambda value: ascii(value)[:32],
)
def test_where_an_answer_may_be_sent(db, address, status):
    assert register(redirect_uris=[address]).status_code == status


@pytest.mark.parametrize("endpoint", ["register", "token", "token?a=%zz", "revoke"])
@pytest.mark.parametrize("kind", ["application/json", "application/x-www-form-urlencoded"])
def test_a_broken_body_is_refused(db, client, endpoint, kind):
    for body in (b"", b"\xff", b"[" * 9000, b'{"client_name": "\\ud800"}', b"client_id=%00", b"resource=http://["):
        answer = client.generic("POST", f"/oauth/{endpoint}", body, kind)
        assert (answer.status_code, bool(answer.json()["error"])) == (400, True)


def test_registrations_are_limited_and_the_oldest_unclaimed_make_room(app):
    app.connect()
    oldest = App(app.browser)
    idp.Client.objects.bulk_create(idp.Client() for _ in range(998))
    assert [register().status_code for _ in range(19)] == [201] * 18 + [429]
    assert idp.Client.objects.count() == 1001
    assert [app.ask().status_code, oldest.ask().status_code] == [200, 400]


def test_upkeep_drops_expired_tokens_and_clients_that_nobody_let_in(app):
    app.connect(), App(app.browser)
    idp.Client.objects.update(created_at=timezone.now() - timedelta(days=8))
    idp.Token.objects.exclude(type="rt").update(expires_at=timezone.now())
    recent = App(app.browser)
    prune()
    assert {*idp.Client.objects.values_list("id", flat=True)} == {app.client_id, recent.client_id}
    assert idp.Token.objects.get().type == "rt"


def test_an_admin_cannot_make_a_client_or_a_token(admin_client):
    assert {admin_client.get(f"/admin/allauth_idp_oidc/{name}/add/").status_code for name in ("client", "token")} == {
        404
    }
