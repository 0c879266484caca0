from copy import deepcopy

import httpx
import pytest
from allauth.socialaccount.models import SocialAccount
from django.contrib import admin
from django.contrib.auth import get_user

from prefsite.settings import _PROVIDER
from profiles.models import Installation, User
from tests.web.provider import CLIENT_ID, SECRET, Provider

START = "/accounts/oidc/sso/login/"


@pytest.fixture
def provider(db, settings):
    Installation.key()
    provider, app = Provider(), deepcopy(_PROVIDER) | {"client_id": CLIENT_ID, "secret": SECRET}
    app["settings"]["server_url"] = provider.url
    settings.SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [app]}}
    yield provider
    provider.stop()


def callback(client, query=""):
    return httpx.get(client.get(START + query).url, trust_env=False).headers["location"]


def test_it_is_off_unless_set_up(client, db):
    assert "Sign in with" not in client.get("/accounts/login/").text
    assert client.get(START).status_code == 404


def test_an_identity_gets_one_account_with_no_address_and_no_password_to_change(client, provider):
    assert START in client.get("/accounts/login/").text
    for _ in range(2):
        client.get(callback(client))
        assert get_user(client).username == "grace"
    assert User.objects.get().email == ""
    assert client.get("/account/password").status_code == 403


def test_its_account_outlasts_an_erasure(client, provider):
    client.get(callback(client))
    assert "Start afresh" in client.post("/privacy/erase", follow=True).text
    assert client.get(callback(client)).url == "/privacy/"


def test_a_name_or_an_address_in_common_joins_nothing(client, provider):
    other = User.objects.create_user("grace", "grace@example.com", "quiet-harbour-9")
    provider.claims["email_verified"] = True
    client.get(callback(client))
    assert get_user(client).is_authenticated
    assert get_user(client) != other


def test_a_portal_user_cannot_connect_an_identity(signed_in, provider):
    assert "not signed in" in signed_in.get(callback(signed_in, "?process=connect")).text
    assert not SocialAccount.objects.exists()


def test_signing_in_over_a_portal_visit_opens_another_memory(signed_in, kim, provider):
    kim.say("I keep bees")
    signed_in.get(callback(signed_in))
    assert "bees" not in signed_in.get("/memory/").text


def test_no_identity_opens_a_portal_users_memory_and_no_admin_can_add_one(client, kim, provider):
    SocialAccount.objects.create(user=kim.account(), provider="sso", uid="1001")
    client.get(callback(client))
    assert get_user(client).is_anonymous
    assert not admin.site.is_registered(SocialAccount)


def test_an_answer_for_another_client_or_browser_signs_nobody_in(client, provider):
    address = callback(client)
    client.cookies.clear()
    client.get(address)
    provider.audience = "another"
    client.get(callback(client))
    assert not User.objects.exists()


def test_a_provider_that_is_down_is_explained(client, provider):
    provider.stop()
    assert "could not be reached" in client.get(START).text
