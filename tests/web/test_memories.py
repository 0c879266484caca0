"""The pages as plain forms. tests/browser does them with htmx."""

from uuid import uuid4

import pytest
from django.contrib.sessions.models import Session

from tests.consolidation.steps import HIKING, merged


@pytest.fixture
def bees(kim):
    return f"/memory/{kim.say('I keep bees', occurred_at='2025-03-03T12:00:00Z')[0]['id']}/"


def test_a_memory_says_why_it_is_known(signed_in, bees):
    assert "3 March 2025" in signed_in.get("/memory/").text
    assert "You said this on 3 March 2025, to Helpdesk" in signed_in.get(bees).text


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
    for page in ("/", "/memory/", "/try/", route, f"{route}edit", f"{route}delete"):
        text = signed_in.get(page).text
        assert "&lt;script&gt;alert" in text
        assert "<script>" not in text


@pytest.mark.parametrize("action", ["", "edit", "pause", "resume", "pin", "guard", "share", "undo", "delete"])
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
    assert (
        "&lt;user_preferences&gt;"
        in signed_in.post("/try/ask", {"query": "Where should I eat tonight?"}, follow=True).text
    )
    assert "vegan" not in f"{Session.objects.get().get_decoded()}{signed_in.cookies}"


def found(client, **wanted):
    return [memory.text for memory in client.post("/memory/", wanted, follow=True).context["page"]]


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("PEA", "I'm allergic to peanuts"),
        ("花生过敏", "I'm allergic to peanuts"),
        ("绿", "我喜欢喝绿茶"),
        ("green tea", "我喜欢喝绿茶"),
        ("theme", "ui/theme: dark"),
    ],
)
def test_a_search_goes_by_part_of_a_word_or_by_meaning(signed_in, kim, bees, query, text):
    kim.say("I'm allergic to peanuts")
    kim.say("我喜欢喝绿茶")
    kim.call("PUT", "/preferences/ui/theme", {"value": "dark"})
    assert found(signed_in, query=query) == [text]


def test_each_filter(signed_in, kim, other_agent, bees):
    other_agent.note("User edits in Vim", scenes=["work"])
    signed_in.post(f"{bees}pause")
    for wanted in ({"scene": "work"}, {"agent": other_agent.agent.id}, {"source": "agent"}, {"status": "active"}):
        assert found(signed_in, **wanted) == ["User edits in Vim"]
    assert found(signed_in, scene="work", status="paused") == found(signed_in, query="!?!?") == []


def test_a_search_in_the_address_is_not_taken(signed_in, bees):
    assert "I keep bees" in signed_in.get("/memory/?query=nothing").text


@pytest.mark.parametrize(
    ("route", "fields", "status"),
    [
        ("", {"status": "lost"}, 422),
        ("", {"query": "\0", "page": "x"}, 422),
        ("many", {"how": "pause"}, 400),
        ("many", {"how": "pause", "ticked": "7"}, 400),
        ("many", {"how": "burn", "ticked": uuid4()}, 400),
        ("conversations/00000000-0000-4000-8000-000000000000/delete", {}, 404),
    ],
)
def test_bad_input_is_refused(signed_in, route, fields, status):
    assert signed_in.post(f"/memory/{route}", fields).status_code == status


@pytest.mark.parametrize("how", ["pause", "delete", "delete-for-good"])
def test_one_memory_of_anothers_stops_an_action_on_many(signed_in, kim, bees, how):
    ticked = [kim.memories()[0]["id"], kim.about("lee").note("I like figs")["id"]]
    assert signed_in.post("/memory/many", {"how": how, "ticked": ticked}).status_code == 404
    assert (kim.texts(), kim.about("lee").texts()) == (["I keep bees"], ["I like figs"])


@pytest.mark.parametrize(("sharing", "heard"), [("all", ["I keep bees"]), ("none", [])])
def test_marking_as_sensitive_only_ever_narrows(signed_in, kim, other_agent, bees, sharing, heard):
    signed_in.post(f"{bees}share", {"sharing": sharing})
    signed_in.post(f"{bees}guard")
    assert (kim.texts(), other_agent.texts()) == (heard, [])


def test_a_merge_shows_what_it_was_made_from_and_can_be_undone(signed_in, kim):
    route = f"/memory/{merged(kim)}/"
    page = signed_in.get(route).text
    assert all(text in page.partition("Merged from")[2] for text in HIKING)
    assert signed_in.post(f"{route}undo", follow=True).status_code == 200
    assert kim.texts() == HIKING


def test_a_setting_keeps_its_key_when_it_is_given_a_scene(signed_in, kim):
    route = f"/memory/{kim.call('PUT', '/preferences/ui/theme', {'value': 'dark'})['id']}/"
    signed_in.post(f"{route}edit", {"scenes": "work，study"})
    assert [(each["value"], each["scenes"]) for each in kim.memories()] == [("dark", ["study", "work"])]


def test_a_question_takes_only_its_own_choices_and_only_from_its_person(signed_in, kim):
    kim.say("I'm a nurse")
    kim.say("I'm a teacher")
    route = f"/questions/{kim.call('GET', '/questions')['results'][0]['id']}/answer"
    assert signed_in.post(route, {"choice": "perhaps"}).status_code == 400
    signed_in.force_login(kim.about("lee").account())
    assert signed_in.post(route, {"choice": "yes"}).status_code == 404
    assert kim.texts() == ["I'm a nurse", "I'm a teacher"]


def test_a_delete_names_the_other_wordings_that_go_with_it(kim, signed_in):
    [said] = kim.say("I'm vegan")
    kim.note("User is vegan")
    assert "User is vegan" in signed_in.get(f"/memory/{said['id']}/delete").text
    assert "User is vegan" in signed_in.post("/memory/many", {"ticked": said["id"], "how": "delete"}).text
