from copy import deepcopy
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from profiles.access.links import first_account_token
from profiles.models import Disclosure, SignInLink, User
from tests.web.forms import form_on

ACCOUNT = {"username": "ada", "password1": "quiet-harbour-9", "password2": "quiet-harbour-9"}


@pytest.fixture
def link(kim):
    kim.say("I keep bees")
    return kim.call("POST", "/portal-link", {})["url"]


def test_a_preview_does_not_spend_a_link_and_the_button_does(client, link):
    assert Client().get(link).status_code == Client().head(link).status_code == 200
    assert "I keep bees" in client.post(link, follow=True).text
    assert Client().post(link).status_code == 410


def browser_at(link):
    browser = Client(enforce_csrf_checks=True)
    return browser, form_on(browser.get(link), "Open my memory")


@pytest.mark.parametrize("is_first_answer_lost", [True, False])
def test_a_double_tap_signs_in(link, is_first_answer_lost):
    browser, form = browser_at(link)
    before = deepcopy(browser.cookies)
    browser.post(link, form)
    if is_first_answer_lost:
        browser.cookies = before
    assert "I keep bees" in browser.post(link, form, follow=True).text
    assert Disclosure.objects.filter(route="sign_in").count() == 1


def test_a_spent_link_opens_for_no_other_browser_and_not_after_signing_out(link):
    (browser, form), (other, others_form) = browser_at(link), browser_at(link)
    browser.post(link, form)
    assert other.post(link, others_form).status_code == 410
    browser.post("/accounts/logout/", form_on(browser.get("/"), "Sign out"))
    assert browser.get(link).status_code == 410
    assert SignInLink.objects.get().expires_at - timezone.now() <= timedelta(minutes=1)


def test_the_use_of_a_link_is_in_the_access_log_and_is_not_counted_as_a_look(client, kim, link):
    assert "Nobody." in client.post(link, follow=True).text
    assert f"opened with a sign-in link from {kim.agent.name}" in client.get("/agents/log").text


def test_a_link_lasts_ten_minutes(client, link):
    assert timedelta(minutes=9) < SignInLink.objects.get().expires_at - timezone.now() <= timedelta(minutes=10)
    SignInLink.objects.update(expires_at=timezone.now())
    assert client.get(link).status_code == client.post(link).status_code == 410


@pytest.mark.parametrize("change", [{"is_staff": True}, {"is_superuser": True}, {"password": "md5$salt$hash"}])
def test_a_link_never_signs_in_a_password_or_staff_account(client, kim, link, change):
    User.objects.filter(id=kim.account().id).update(**change)
    assert client.post(link).status_code == 410
    assert "_auth_user_id" not in client.session


def test_a_link_needs_its_form(link):
    assert Client(enforce_csrf_checks=True).post(link).status_code == 403


def test_a_portal_link_cannot_make_an_admin(client, link):
    assert client.post(link.replace("portal", "welcome"), ACCOUNT).status_code == 410


def test_the_first_link_makes_one_admin(client, db):
    stale, link = (f"/welcome/{first_account_token()}" for _ in range(2))
    assert client.get(stale).status_code == 410
    assert "too common" in client.post(link, ACCOUNT | {"password1": "password", "password2": "password"}).text
    assert client.post(link, ACCOUNT).url == "/try/"
    assert User.objects.get().is_superuser
    assert Client().post(link, ACCOUNT | {"username": "bob"}).status_code == 410
    assert first_account_token() is None


def test_signing_in_and_out_with_a_password(client, db):
    User.objects.create_user("ada", password="quiet-harbour-9")
    assert "not correct" in client.post("/accounts/login/", {"login": "ada", "password": "wrong"}).text
    assert client.post("/accounts/login/", {"login": "ada", "password": "quiet-harbour-9"}).status_code == 302
    assert client.get("/memory/").status_code == 200
    client.post("/accounts/logout/")
    assert client.get("/memory/").status_code == 302


def test_the_first_account_lands_on_a_page_that_is_offered(client, db, settings):
    settings.PREFSITE_TRY_IT = False
    account = {"username": "ann", "password1": "a long phrase 77", "password2": "a long phrase 77"}
    assert client.post(f"/welcome/{first_account_token()}", account, follow=True).redirect_chain == [("/", 302)]
