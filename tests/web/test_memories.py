"""The pages as plain forms. tests/browser does them with htmx."""

import pytest
from django.contrib.sessions.models import Session


@pytest.fixture
def bees(kim):
    return f"/memory/{kim.say('I keep bees', occurred_at='2025-03-03T12:00:00Z')[0]['id']}/"


def test_a_memory_says_why_it_is_known(signed_in, bees):
    for page in ("/memory/", bees):
        assert "You said this on 3 March 2025, to Helpdesk" in signed_in.get(page).text


def test_adding_editing_pausing_and_deleting(signed_in, kim, bees):
    signed_in.post("/memory/add", {"text": "I like figs"})
    signed_in.post(f"{bees}edit", {"text": "I keep hens"})
    assert kim.texts() == ["I keep hens", "I like figs"]
    signed_in.post(f"{bees}pause")
    assert kim.texts() == ["I like figs"]
    assert "I keep bees" in signed_in.get(f"{bees}delete").text
    assert signed_in.post(f"{bees}delete", {"next": "//example.com"}).url == "/memory/"
    assert "I keep" not in signed_in.get("/memory/").text


def test_adding_something_sensitive_asks_first_and_keeps_what_was_typed(signed_in, kim):
    asked = signed_in.post("/memory/add", {"text": "I have asthma"})
    assert (asked.status_code, kim.texts()) == (422, [])
    assert "Who may see it" in asked.text
    assert 'value="I have asthma"' in asked.text
    signed_in.post("/memory/add", {"text": "I have asthma", "sharing": "all"})
    assert kim.texts() == ["I have asthma"]


def test_html_shows_as_text(signed_in, kim):
    route = f"/memory/{kim.note('<script>alert(1)</script>', scenes=['<script>'])['id']}/"
    for page in ("/memory/", "/try/", route, f"{route}edit", f"{route}delete"):
        text = signed_in.get(page).text
        assert "&lt;script&gt;alert" in text
        assert "<script>" not in text


@pytest.mark.parametrize("action", ["", "edit", "pause", "resume", "delete"])
def test_another_persons_memory_is_not_there(client, kim, bees, action):
    client.force_login(kim.about("kim2").account())
    response = client.post(bees + action, {"text": "x"}) if action else client.get(bees)
    assert (response.status_code, kim.texts()) == (404, ["I keep bees"])


def test_pages_are_private_and_under_the_strict_policy(signed_in):
    response = signed_in.get("/memory/")
    assert "no-store" in response["Cache-Control"]
    assert "default-src 'self'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]


def test_trying_it_leaves_no_words_in_the_session_or_cookies(signed_in):
    assert "I&#x27;m vegan" in signed_in.post("/try/say", {"message": "I'm vegan"}).text
    assert "&lt;user_preferences&gt;" in signed_in.post("/try/ask", {"query": "Where should I eat tonight?"}).text
    assert "vegan" not in f"{Session.objects.get().get_decoded()}{signed_in.cookies}"


def test_the_number_of_queries_does_not_grow(signed_in, kim, django_assert_max_num_queries):
    for number in range(20):
        kim.note(f"User owns stamp number {number}")
    with django_assert_max_num_queries(12):
        signed_in.get("/memory/")
