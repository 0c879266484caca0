"""The Agents, Privacy and account pages in every state: readable by all, and no wider than a phone."""

import os
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.browser.hands import Mouse
from tests.browser.test_looks import DESKTOP, PHONE, faults
from tests.servers import Server
from tests.web.provider import CLIENT_ID, SECRET, Provider

PASSWORD = "quiet-harbour-9"


@pytest.fixture(scope="module")
def open_site(tmp_path_factory):
    """With sign-up and a provider."""
    provider = Provider()
    settings = {"SIGN_UP": "true", "OIDC_URL": provider.url, "OIDC_CLIENT_ID": CLIENT_ID, "OIDC_SECRET": SECRET}
    settings |= {"OIDC_NAME": "Example ID"}
    with Server(tmp_path_factory.mktemp("open"), **{f"PREFSITE_{name}": to for name, to in settings.items()}) as site:
        yield site
    provider.stop()


def control_states(hands, live, url):
    page = hands.page

    def visit(path):
        page.goto(url + path)
        return path

    yield from map(visit, ("/agents/log", "/privacy/transcripts", "/account/"))
    visit("/privacy/")
    hands.type("Days to keep transcripts", "7")
    hands.press("Save")
    hands.hear("Saved")
    live.say("I live in Oslo. I prefer short answers. I have asthma. I use Python at work.")
    live.note("User's favourite page is https://example.com/" + "long" * 30, scenes=["work"])
    live.context("Where do I live?", scene="work")
    live.memories()
    yield from map(visit, ("/privacy/transcripts", "/privacy/pack", "/privacy/clear", "/privacy/erase", "/privacy/"))
    hands.press("Pause all learning")
    hands.type("Forget everything about", "my health")
    hands.press("Preview")
    expect(page.locator("#found")).to_be_visible()
    yield "forgetting"
    page.get_by_label("File to import").set_input_files(
        {"name": "memories.txt", "mimeType": "text/plain", "buffer": b"I keep bees\nI have diabetes"}
    )
    hands.press("Upload and preview")
    page.get_by_label("Only me").check()
    yield "import"
    hands.press("Import")
    expect(page.get_by_text("has finished")).to_be_visible()
    yield "imported"

    visit("/agents/")
    hands.type("Which tool is it for?", "Editor")
    hands.press("Make a token")
    expect(page.locator("#token")).to_be_visible()
    yield "token"
    yield visit("/agents/")
    token, helpdesk = (page.get_by_role("link", name=name).get_attribute("href") for name in ("Editor", "Helpdesk"))
    for path in (f"{token}token/rotate", f"{token}token/revoke", *(helpdesk + end for end in ("withheld", "forget"))):
        yield visit(path).rpartition("/")[2]
    visit(f"{helpdesk}told")
    page.locator("summary").first.click()
    yield "told"
    visit(helpdesk)
    yield "agent"
    hands.press("Revoke")
    hands.hear("Revoked")
    yield "revoked"


def account_states(hands, url):
    page = hands.page
    for path in ("reset/", "reset/sent/", "reset/done/", "reset/1-spent/", "oidc/sso/callback/", "login/", "signup/"):
        page.goto(f"{url}/accounts/{path}")
        yield path
    hands.type("Username", uuid4().hex[:8])
    for label in ("Password", "Password (again)"):
        hands.type(label, PASSWORD)
    hands.press("Create account")
    hands.follow("Account")
    yield "account with a password"
    hands.follow("Change password")
    for label in ("Current Password", "New Password", "New Password (again)"):
        hands.type(label, "wrong")
    hands.press("Change password")
    expect(page.get_by_role("alert").first).to_be_visible()
    yield "password"
    page.goto(f"{url}/privacy/erase")
    hands.press("Erase for good")
    expect(page.get_by_role("button", name="Start afresh")).to_be_visible()
    yield "erased"


def look_at(page, states, scheme):
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    for state in states:
        page.wait_for_load_state()
        for size in (DESKTOP, PHONE):
            page.set_viewport_size(size)
            if folder := os.environ.get("PREFSITE_TEST_SCREENSHOTS"):
                name = "-".join([*state.replace("/", " ").split(), scheme, str(size["width"])])
                page.screenshot(path=f"{folder}/{name}.png", full_page=True, caret="initial")
        assert (page.evaluate("document.documentElement.scrollWidth"), faults(page)) == (PHONE["width"], []), state


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_controls_pass_axe_and_fit_a_phone(page, enter, live, server, scheme):
    look_at(page, control_states(Mouse(enter(page)), live, server.url), scheme)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_account_pages_pass_axe_and_fit_a_phone(page, open_site, scheme):
    look_at(page, account_states(Mouse(page), open_site.url), scheme)


def test_signing_in_through_a_provider_works_under_the_policy(page, open_site):
    page.goto(f"{open_site.url}/account/")
    page.get_by_role("link", name="Sign in with Example ID").click()
    expect(page.get_by_text("You are signed in as grace, through Example ID")).to_be_visible()
