from copy import deepcopy
from importlib import import_module

import httpx
import pytest
from allauth.socialaccount.models import SocialAccount
from django.apps import apps
from django.contrib import admin
from django.contrib.auth import get_user
from django.db import connection

from prefsite.settings import _PROVIDER
from profiles.models import Installation, User
from tests.web.provider import CLIENT_ID, SECRET, Provider

START = "/accounts/oidc/sso/login/"


def use(provider, settings):
    app = deepcopy(_PROVIDER) | {"client_id": CLIENT_ID, "secret": SECRET}
    settings.PREFSITE_OIDC_URL = app["settings"]["server_url"] = provider.url
    settings.SOCIALACCOUNT_PROVIDERS = {
        "openid_connect": settings.SOCIALACCOUNT_PROVIDERS["openid_connect"] | {"APPS": [app]}
    }


@pytest.fixture
def another_provider():
    provider = Provider()
    yield provider
    provider.stop()


@pytest.fixture
def provider(db, settings):
    Installation.key()
    use(provider := Provider(), settings)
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


def user_through(provider, client, settings):
    use(provider, settings)
    client.logout()
    client.get(callback(client))
    assert get_user(client).is_authenticated
    return get_user(client)


def test_another_providers_user_with_the_same_subject_is_another_person(client, provider, another_provider, settings):
    first, second, back = (user_through(each, client, settings) for each in (provider, another_provider, provider))
    assert first == back != second


@pytest.mark.parametrize("names_issuer", [True, False])
def test_an_identity_from_before_issuers_were_kept_stays_with_its_own(
    client, provider, another_provider, settings, names_issuer
):
    grace, claims = User.objects.create_user("grace"), {"userinfo": provider.claims}
    if names_issuer:
        claims["id_token"] = {"iss": provider.url, "sub": "1001"}
        use(another_provider, settings)
    SocialAccount.objects.create(user=grace, provider="sso", uid="1001", extra_data=claims)
    import_module("profiles.migrations.0005_identities_by_issuer").add_issuers(apps, connection.schema_editor())
    assert user_through(another_provider, client, settings) != grace
    assert user_through(provider, client, settings) == grace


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
    client.get(callback(client))
    client.logout()
    SocialAccount.objects.update(user=kim.account())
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
