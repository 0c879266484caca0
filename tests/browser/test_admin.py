import re
from pathlib import Path
from uuid import uuid4

import httpx
import pytest
from playwright.sync_api import expect

from tests.servers import Server, wait_for

PASSWORD = "quiet-harbour-9"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A server of its own, since it needs an admin and all its pages are crawled."""
    with Server(tmp_path_factory.mktemp("admin")) as server:
        made = server.run(
            *("createsuperuser", "--noinput", "--username", "ada", "--email", "ada@example.com"),
            DJANGO_SUPERUSER_PASSWORD=PASSWORD,
        )
        assert made.returncode == 0, made.stderr
        server.helpdesk = server.agent()
        yield server


@pytest.fixture
def person(site):
    return site.helpdesk.about(f"person-{uuid4().hex}")


@pytest.fixture
def admin(page, site):
    page.goto(f"{site.url}/admin/")
    page.get_by_label("Username").fill("ada")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_role("heading", name="Audit and manage")).to_be_visible()
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def find(page, person):
    follow(page, "Find a person")
    page.get_by_label("Person", exact=True).fill(person.user)
    press(page, "Find")


def reveals(site, memory):
    """From the database, since an agent is shown only its own part of the access log."""
    rows = site.sql("SELECT CAST(served AS text) FROM profiles_disclosure WHERE route = 'reveal'")
    return sum(memory["id"] in served for (served,) in rows)


def crawl(page, *paths):
    """The HTML of every admin page that links lead to, by address."""
    waiting, seen = list(paths), {}
    while waiting:
        if (url := waiting.pop()) not in seen:
            assert page.goto(url).ok, url
            seen[url] = page.content()
            waiting += page.locator("a[href^='/admin/']").evaluate_all(
                "links => links.map(link => location.origin + link.getAttribute('href'))"
            )
    return seen


def test_no_text_reaches_an_admin_without_a_logged_reveal(admin, site, person):
    person.say("I live in Tromsø", conversation_id="chat-walrus")
    memory = person.say("I live in Zanzibar", conversation_id="chat-walrus")[0]
    for text in ("I keep alpacas", "I keep alpacas!"):
        person.note(text)
    context = person.context("Where do I live?", conversation_id="chat-walrus", scene="lighthouse")
    personal = re.compile(f"Tromsø|Zanzibar|alpacas|lighthouse|walrus|{person.user}")
    find(admin, person)
    press(admin, "Run now")
    follow(admin, "Quality")
    press(admin, "Score now")
    wait_for(lambda: admin.reload() and admin.get_by_text("The worst profiles").count())

    pages = crawl(admin, f"{site.url}/admin/", f"{site.url}/admin/why/{context['id']}/")
    provenance = f"{site.url}/admin/memories/{memory['id']}/"
    assert provenance in pages
    assert [url for url, html in pages.items() if personal.search(url + html)] == []
    assert reveals(site, memory) == 0

    admin.goto(provenance)
    admin.get_by_label("Reason").fill("Ticket 12")
    press(admin, "Reveal the text")
    expect(admin.locator("q")).to_have_text(["I live in Tromsø", "I live in Zanzibar"] * 2)
    assert reveals(site, memory) == 1

    admin.goto(provenance)
    assert not personal.search(admin.content() + site.log.read_text() + str(admin.context.cookies()))


def test_from_a_conversation_to_the_graph_of_what_was_served(admin, person):
    person.say("I live in Berlin")
    memory = person.say("I live in Munich")[0]
    context = person.context("Where do I live?", conversation_id="chat-1")
    follow(admin, "Why did the assistant say that?")
    admin.get_by_label("Person", exact=True).fill(person.user)
    admin.get_by_label("Conversation id").fill("chat-1")
    press(admin, "Find contexts")
    follow(admin, context["id"][:8])
    admin.go_back()
    expect(admin.get_by_role("link", name=context["id"][:8])).to_be_visible()
    press(admin, "Find contexts")
    assert not re.search(f"chat-1|{person.user}", admin.url)
    follow(admin, context["id"][:8])
    expect(admin.get_by_text("Relevant to the request")).to_be_visible()
    follow(admin, memory["id"][:8])
    expect(admin.locator(".graph .version")).to_contain_text(["Replaced", "In use"])
    admin.get_by_text("As a table").click()
    expect(admin.locator(".chart td").last).to_have_text("0.90")


def test_a_dry_run_an_export_and_an_erasure(admin, site, person):
    memory = person.say("I keep bees")[0]
    find(admin, person)
    press(admin, "Dry run")
    expect(admin.get_by_text("This was a dry run")).to_be_visible()
    follow(admin, "The profile")
    follow(admin, "Export…")
    admin.get_by_label("Reason").fill("They asked")
    with admin.expect_download() as download:
        press(admin, "Download the export")
    assert "I keep bees" in Path(download.value.path()).read_text()
    assert reveals(site, memory) == 1

    find(admin, person)
    expect(admin.get_by_role("link", name="Exported,")).to_be_visible()
    follow(admin, "Erase…")
    admin.get_by_label("The person asked for this").check()
    press(admin, "Erase for good")
    expect(admin.get_by_text("key was destroyed")).to_be_visible()
    assert person.texts() == []


def test_a_new_agents_token_works_until_it_is_rotated(admin, site):
    def status(token):
        url = f"{site.url}/api/v1/users/kim/memories"
        return httpx.get(url, headers={"Authorization": f"Bearer {token}"}, trust_env=False).status_code

    follow(admin, "Agents")
    admin.locator(".object-tools").get_by_role("link").click()
    admin.get_by_label("Name", exact=True).fill("Shop")
    press(admin, "Add the agent")
    first = admin.locator("#token").inner_text()
    assert status(first) == 200
    follow(admin, "Back to the agents")
    follow(admin, "Shop")
    press(admin, "Save and rotate the token")
    second = admin.locator("#token").inner_text()
    assert (status(first), status(second)) == (401, 200)
