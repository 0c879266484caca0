"""Letting an app in, for someone who comes by a portal link."""

import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlencode

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.test_looks import DESKTOP, PHONE, faults
from tests.mcp.apps import authorization, query_of


class Callback(BaseHTTPRequestHandler):
    """Sends the browser on to another origin, as hosted apps do."""

    def do_GET(self):
        if self.path.startswith("/callback"):
            self.send_response(302)
            self.send_header("Location", f"http://localhost:{self.server.server_port}/done?{self.path.split('?')[1]}")
        else:
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
        self.end_headers()


@pytest.fixture
def asking(server):
    """The address to which an invented app sends the person."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Callback) as app:
        threading.Thread(target=app.serve_forever, args=[0.01], daemon=True).start()
        callback = f"http://127.0.0.1:{app.server_port}/callback"
        about = {"client_name": "Chatter", "redirect_uris": [callback]}
        made = httpx.post(f"{server.url}/oauth/register", json=about, timeout=60, trust_env=False).json()
        yield f"{server.url}/oauth/authorize?{urlencode(authorization(made['client_id'], redirect_uri=callback))}"
        app.shutdown()


def test_it_works_without_javascript(browser, enter, asking):
    with browser.new_context(java_script_enabled=False, viewport=PHONE) as context:
        (page := context.new_page()).goto(asking)
        enter(context.new_page())
        page.get_by_role("link", name="I have opened my memory").click()
        expect(page.get_by_label("Delete from it")).not_to_be_checked()
        page.get_by_role("button", name="Allow", exact=True).click()
        page.wait_for_url("**/done?*")
        assert query_of(page.url).keys() == {"code", "state"}


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_its_pages_pass_axe_and_fit_a_phone(page, enter, asking, scheme):
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    for state, address in {"signed-out": asking, "asking": asking, "faulty": asking.replace("S256", "plain")}.items():
        if state == "asking":
            enter(page)
        page.goto(address)
        for size in (PHONE, DESKTOP):
            page.set_viewport_size(size)
            if folder := os.environ.get("PREFSITE_TEST_SCREENSHOTS"):
                page.screenshot(path=f"{folder}/consent-{state}-{scheme}-{size['width']}.png", full_page=True)
            assert page.evaluate("document.documentElement.scrollWidth") <= size["width"], state
            assert faults(page) == [], state
