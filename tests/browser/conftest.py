import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.hands import Keyboard, Mouse
from tests.servers import skip_unless_required

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    """For a module at a time, because Django refuses database calls while Playwright's event loop runs."""
    with sync_playwright() as playwright:
        found = [
            *map(shutil.which, ("chromium", "chromium-browser", "google-chrome")),
            playwright.chromium.executable_path,
        ]
        if not (path := next((path for path in found if path and Path(path).exists()), None)):
            skip_unless_required("Chromium is not installed, so the browser tests did not run")
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    """Fails on any script error or breach of the Content-Security-Policy."""
    with browser.new_context() as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        yield page
        assert faults == []


@pytest.fixture
def enter(live):
    """Signs a page in as the person whom `live` talks about."""

    def enter(page):
        page.goto(live.call("POST", "/portal-link", {})["url"])
        page.get_by_role("button", name="Open my memory").click()
        return page

    return enter


@pytest.fixture(params=["mouse", "keyboard", "no JavaScript"])
def hands(request, browser, page, enter):
    """The signed-in person, working the pages in each of three ways."""
    if request.param == "no JavaScript":
        with browser.new_context(java_script_enabled=False) as context:
            yield Mouse(enter(context.new_page()))
    else:
        yield (Keyboard if request.param == "keyboard" else Mouse)(enter(page))
