import re
import socket

import pytest
from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from django.contrib.auth import get_user
from django.core.cache import cache
from django.db import connection
from django.test import Client

from profiles.access.reach import as_person
from profiles.access.tokens import make_personal_token
from profiles.models import Agent, Installation, Memory, Profile, User
from tests.clients import Api

OLD, NEW = "quiet-harbour-9", "green-lantern-4"
CHOSEN = {"password1": NEW, "password2": NEW}


@pytest.fixture(autouse=True)
def master_key(db):
    """As the first start makes it."""
    Installation.key()


@pytest.fixture
def ada(db):
    user = User.objects.create_user("ada", "ada@example.com", OLD)
    EmailAddress.objects.create(user=user, email=user.email, primary=True, verified=True)
    return user


@pytest.fixture
def mail(settings, mailoutbox):
    settings.EMAIL_HOST, settings.PREFSITE_URL = "127.0.0.1", "https://memory.example.com"
    return mailoutbox


def link_in(message):
    return re.search(r"https://memory\.example\.com(/\S+)", message.body)[1]


def signs_in(password, name="ada", **headers):
    return Client().post("/accounts/login/", {"login": name, "password": password}, headers=headers).status_code == 302


def test_signing_in_leads_to_the_overview(client, ada):
    assert client.post("/accounts/login/", {"login": "ada", "password": OLD}).url == "/"


def test_five_wrong_passwords_close_an_account_for_a_while_however_it_is_addressed(ada):
    User.objects.create_user("bob", password=OLD)
    assert not any(signs_in("wrong", host=f"localhost:{port}") for port in range(8000, 8005))
    assert not signs_in(OLD, "ADA")
    assert signs_in(OLD, "bob")


def test_other_peoples_attempts_do_not_reopen_a_closed_account(ada):
    assert not any(signs_in("wrong") for _ in range(5))
    cache.set_many({f"other-{number}": 1 for number in range(1000)})
    assert not signs_in(OLD)


def test_expired_attempts_do_not_pile_up():
    for number in range(1000):
        cache.set(f"other-{number}", 1, timeout=-5)
    with connection.cursor() as cursor:
        cursor.execute("SELECT COUNT(*) FROM cache")
        assert cursor.fetchone()[0] < 400


def test_changing_a_password_needs_the_old_one_and_signs_other_browsers_out(client, ada):
    elsewhere = Client()
    for browser in (client, elsewhere):
        browser.force_login(ada)
    assert client.post("/account/password", CHOSEN | {"oldpassword": "wrong"}).status_code == 200
    assert "is changed" in client.post("/account/password", CHOSEN | {"oldpassword": OLD}, follow=True).text
    assert signs_in(NEW)
    assert elsewhere.get("/memory/").status_code == 302


def test_a_reset_link_goes_to_the_sites_own_address_and_works_once(client, ada, mail):
    client.post("/accounts/reset/", {"email": "ada@example.com"}, headers={"host": "localhost:9"})
    link = link_in(mail[0])
    assert "is changed" in client.post(client.get(link).url, CHOSEN, follow=True).text
    assert signs_in(NEW)
    assert "has been used" in Client().get(link, follow=True).text


def test_an_unknown_address_gets_the_same_page_and_no_mail(client, db, mail):
    assert client.post("/accounts/reset/", {"email": "nobody@example.com"}).url == "/accounts/reset/sent/"
    assert mail == []


def test_a_mail_server_that_is_down_is_logged(client, ada, mail, settings, caplog):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_PORT = closed.getsockname()[1]
        assert client.post("/accounts/reset/", {"email": "ada@example.com"}).url == "/accounts/reset/sent/"
    assert "did not take" in caplog.text


def test_without_mail_the_page_says_whom_to_ask(client, ada, mailoutbox):
    assert "sends no mail" in client.post("/accounts/reset/", {"email": "ada@example.com"}).text
    assert mailoutbox == []


def test_sign_up_is_closed_unless_opened(client, db, settings):
    client.post("/accounts/signup/", CHOSEN | {"username": "bob"})
    assert not User.objects.exists()
    settings.PREFSITE_SIGN_UP = True
    assert "Create an account" in client.get("/accounts/login/").text
    client.post("/accounts/signup/", CHOSEN | {"username": "bob"})
    assert (get_user(client).username, get_user(client).is_staff) == ("bob", False)


def test_a_changed_address_needs_the_password_and_ends_the_old_one(client, db, mail, settings):
    settings.PREFSITE_SIGN_UP = True
    client.post("/accounts/signup/", CHOSEN | {"username": "bob", "email": "old@example.com"})
    assert client.post("/account/email", {"email": "new@example.com", "password": "wrong"}).status_code == 200
    assert client.post("/account/email", {"email": "New@example.com", "password": NEW}).status_code == 302
    client.get(link_in(mail[-1]))
    mail.clear()
    for address in ("old@example.com", "new@example.com"):
        Client().post("/accounts/reset/", {"email": address})
    assert [message.to for message in mail] == [["new@example.com"]]


def test_a_portal_user_gains_no_password_by_any_route(signed_in, kim, mail, settings):
    settings.PREFSITE_SIGN_UP = True
    User.objects.update(email="kim@example.com")
    assert "need no password" in signed_in.get("/account/").text
    for route in ("/account/password", "/account/email"):
        assert signed_in.post(route, CHOSEN | {"oldpassword": "", "email": "k@example.com"}).status_code == 403
    signed_in.post("/accounts/signup/", CHOSEN | {"username": "kim"})
    signed_in.post("/accounts/reset/", {"email": "kim@example.com"})
    visitor = User.objects.get()
    link = f"/accounts/reset/{user_pk_to_url_str(visitor)}-{default_token_generator.make_token(visitor)}/"
    assert signed_in.post(signed_in.get(link).url, CHOSEN).status_code == 403
    assert mail == []
    assert User.objects.get().came_by_portal


def test_an_address_resets_nothing_until_its_accounts_owner_has_confirmed_it(client, ada, mail, settings):
    settings.PREFSITE_SIGN_UP = True
    client.post("/accounts/signup/", CHOSEN | {"username": "bob", "email": "bob@example.com"})
    link, stranger = link_in(mail.pop()), Client()
    stranger.force_login(ada)
    for browser in (Client(), stranger):
        browser.get(link)
    Client().post("/accounts/reset/", {"email": "bob@example.com"})
    assert (mail, "Not confirmed" in client.get("/account/").text) == ([], True)
    assert "is confirmed" in client.get(link, follow=True).text
    Client().post("/accounts/reset/", {"email": "bob@example.com"})
    assert len(mail) == 1


def test_a_reset_stops_each_token_until_the_person_confirms_it(client, ada, mail):
    (mine, token), (_, planted) = (make_personal_token(as_person(ada), name=name) for name in ("Mine", "Planted"))
    client.post("/accounts/reset/", {"email": "ada@example.com"})
    client.post(client.get(link_in(mail[0])).url, CHOSEN)
    assert Api(token, "me").request("GET", "/memories").status_code == 401
    client.post("/accounts/login/", {"login": "ada", "password": NEW})
    assert client.get("/agents/").text.count("This token is mine") == 2
    client.post(f"/agents/{mine.id}/token/confirm")
    assert [Api(each, "me").request("GET", "/memories").status_code for each in (token, planted)] == [200, 401]


def test_deleting_an_account_needs_its_password_and_leaves_only_a_receipt(client, ada):
    Api(make_personal_token(as_person(ada), name="Mine")[1], "me").say("I keep bees")
    client.force_login(ada)
    assert "Your receipt" not in client.post("/account/delete", {"password": "wrong"}).text
    receipt = client.post("/account/delete", {"password": OLD}).text
    assert str(Profile.objects.get(erased_at__isnull=False).id) in receipt
    assert [model.objects.count() for model in (User, EmailAddress, Memory, Agent)] == [0, 0, 0, 0]


def test_the_only_admin_of_other_people_cannot_leave(client, ada):
    client.force_login(User.objects.create_superuser("root", password=OLD))
    assert client.post("/account/delete", {"password": OLD}).status_code == 409
