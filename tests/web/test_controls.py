"""What the browser tests leave out: bad input, long lists and large files."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from audit.admin.revealing import Looking, log_look
from profiles.access.reach import as_person
from profiles.access.tokens import make_personal_token
from profiles.memory.privacy.erasing import erase
from profiles.memory.privacy.gate import Gate
from profiles.memory.reading.memories import memories_of
from profiles.models import Agent, Disclosure, Installation, User
from profiles.models.details import Privacy
from profiles.web.privacy_forms import MOST_TICKS, TickForm
from tests.clients import AgentApi

CHOICES = {"ask_first": "never", "transcript_days": "0", "keeps_lines": "on", "note_days": "365"}


def upload(client, content, **fields):
    return client.post("/privacy/import", {"file": SimpleUploadedFile("memories.txt", content), **fields})


def test_the_log_is_paged_and_its_queries_do_not_grow(signed_in, kim):
    kim.say("I keep bees")
    access, counts = kim.access, []
    served = [(memory, "relevant") for memory in memories_of(access)]
    for rows in (1, 10_000):
        for _ in range(rows):
            Gate(access).tell(Disclosure.Route.CONTEXT, served)
        with CaptureQueriesContext(connection) as queries:
            pages = [signed_in.get(f"/agents/{route}") for route in ("log", "", f"{kim.agent.id}/")]
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert pages[0].text.count("I keep bees") == 25
    assert "Page 401 of 401" in signed_in.get("/agents/log?page=999").text


def test_an_admins_reveal_is_shown_as_text(signed_in, kim):
    kim.say("I keep bees")
    log_look(Looking("ada", "<b>Ticket 12</b>"), kim.access.profile, memories_of(kim.access))
    for route in ("/agents/", "/agents/admins", "/agents/log"):
        assert "ada gave this reason: <q>&lt;b&gt;Ticket 12" in signed_in.get(route).text


def test_a_new_token_is_in_no_cookie_cache_or_later_page(signed_in):
    made = signed_in.post("/agents/tokens", {"name": "Editor", "rights": ["read"]})
    token = made.context["token"]
    server = json.loads(made.context["over_http"])["mcpServers"]["prefsite"]
    assert (server["url"], server["headers"]) == ("http://testserver/mcp", {"Authorization": f"Bearer {token}"})
    assert "no-store" in made["Cache-Control"]
    assert token not in str(made.cookies) + str(dict(signed_in.session)) + signed_in.get("/agents/").text


def test_personal_tokens_can_be_hidden(signed_in, settings):
    settings.PREFSITE_PERSONAL_TOKENS = False
    assert "token" not in signed_in.get("/agents/").text.replace("csrfmiddlewaretoken", "").lower()
    assert signed_in.post("/agents/tokens", {"name": "Editor", "rights": ["read"]}).status_code == 403


@pytest.mark.parametrize(
    ("route", "fields"),
    [
        ("/agents/tokens", {"name": "Editor"}),
        ("/agents/tokens", {"name": "a\x00", "rights": "read"}),
        ("/agents/tokens", {"name": "Editor", "rights": "portal"}),
        ("/agents/tokens", {"name": "Backup", "rights": "export"}),
        ("/agents/{helpdesk}/allow", {"rights": "export", "sensitive": "all"}),
        ("/agents/{laptop}/allow", {"sensitive": "all"}),
        ("/privacy/choose", CHOICES | {"transcript_days": "366"}),
        ("/privacy/choose", CHOICES | {"never_remember": "a" * 101}),
        ("/privacy/choose", CHOICES | {"never_remember": "\n".join(map(str, range(51)))}),
        ("/privacy/forget", {"phrase": "?!"}),
        ("/privacy/import", {}),
    ],
)
def test_bad_input_is_explained_and_stores_nothing(signed_in, kim, route, fields):
    laptop, _token = make_personal_token(kim.person(), name="Laptop")
    before = kim.access.profile.details
    answer = signed_in.post(route.format(helpdesk=kim.agent.id, laptop=laptop.id), fields)
    assert (answer.status_code, 'class="error"' in answer.text) == (422, True)
    assert (kim.access.profile.details, Agent.objects.count()) == (before, 2)


def test_the_model_is_named_and_can_be_refused_only_when_there_is_one(signed_in, kim, settings):
    signed_in.post("/privacy/choose", CHOICES)
    assert kim.access.profile.details.privacy == Privacy()
    settings.PREFSITE_LLM_URL, settings.PREFSITE_LLM_MODEL = "http://127.0.0.1:9/v1", "invented"
    assert "127.0.0.1" in signed_in.get("/privacy/").context["form"]["allows_llm"].help_text
    signed_in.post("/privacy/choose", CHOICES)
    assert kim.access.profile.details.privacy == Privacy(allows_llm=False)


def test_one_box_stands_for_the_end_of_a_long_list():
    items = dict.fromkeys(range(MOST_TICKS + 2), "A memory")
    for fields, chosen in [({}, {7}), ({"rest": "on"}, {7, MOST_TICKS, MOST_TICKS + 1})]:
        form = TickForm({"ticked": ["7"], **fields}, legend="", items=items)
        assert form.is_valid()
        assert form.chosen() == chosen


def test_an_upload_needs_its_form(kim):
    strict = Client(enforce_csrf_checks=True)
    strict.force_login(kim.account())
    assert upload(strict, b"I keep bees").status_code == 403


def test_a_broken_file_says_why(signed_in):
    answer = signed_in.get(upload(signed_in, b'{"memories": [').url)
    assert (answer.status_code, 'class="error"' in answer.text) == (422, True)


def test_a_cancelled_upload_is_gone(signed_in):
    review = upload(signed_in, b"I keep bees").url
    signed_in.post(review, {"cancelled": ""})
    assert signed_in.get(review).status_code == 404


def test_a_large_import_is_followed_to_its_end(signed_in, kim, tune, run_jobs):
    tune(clauses_at_once=1)
    review = upload(signed_in, b"I keep bees\nI play the cello").url
    progress = signed_in.post(review, {"ticked": [1, 2], "sharing": "none"}).url
    assert "0 of 2" in signed_in.get(progress).text
    assert progress in signed_in.get("/privacy/").text
    run_jobs()
    assert "has finished" in signed_in.get(progress).text
    assert kim.texts() == ["I keep bees", "I play the cello"]


def test_a_password_account_sees_that_it_is_erased_and_starts_afresh(client, db):
    Installation.key()
    client.force_login(User.objects.create_user("ada", password="quiet-harbour-9"))
    client.post("/memory/add", {"text": "I keep bees"})
    client.post("/privacy/erase")
    client.logout()
    signed_in = client.post("/accounts/login/", {"login": "ada", "password": "quiet-harbour-9"}, follow=True)
    assert "Your memory is erased" in signed_in.text
    assert client.get("/agents/").url == "/privacy/"
    client.post("/privacy/afresh")
    client.post("/memory/add", {"text": "I keep hens"})
    exported = json.loads(client.get("/privacy/export.json").getvalue())
    assert [memory["text"] for memory in exported["memories"]] == ["I keep hens"]


def test_a_page_left_open_at_an_erasure_leads_to_privacy_and_does_not_swap_it_in(client, db):
    client.force_login(user := User.objects.create_user("ann", password="a long phrase 77"))
    erase(as_person(user))
    answer = client.post("/memory/add", {"text": "I keep bees"}, headers={"HX-Request": "true"})
    assert answer.headers["HX-Redirect"] == "/privacy/"


def test_a_token_may_be_left_to_delete_and_not_to_add(signed_in, kim):
    route = f"/memories/{kim.note('User keeps bees')['id']}"
    token = AgentApi(user="me", agent=make_personal_token(kim.person(), name="Tidier"))
    signed_in.post(
        f"/agents/{token.agent.id}/allow", {"rights": ["read", "delete"], "sensitive": "heard", "notes": "heard"}
    )
    assert token.request("POST", "/memories", {"text": "User keeps hens"}).status_code == 403
    assert token.request("DELETE", route).status_code == 204


@pytest.mark.parametrize(
    ("method", "route", "body"),
    [
        ("POST", "/conversations", {"messages": [{"role": "user", "content": "I prefer light mode"}]}),
        ("POST", "/memories", {"text": "I prefer dark mode"}),
        ("PUT", "/preferences/ui/theme", {"value": "dark"}),
        ("PATCH", "/memories/{id}", {}),
    ],
)
def test_the_log_has_what_the_answer_to_a_write_told(signed_in, kim, other_agent, method, route, body):
    [said] = kim.say("I prefer dark mode")
    assert "I prefer dark mode" not in signed_in.get("/agents/log").text
    assert "I prefer dark mode" in str(other_agent.call(method, route.format(**said), body))
    assert "I prefer dark mode" in signed_in.get(f"/agents/{other_agent.agent.id}/told").text
