import httpx
import pytest

from tests.servers import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Not the one that other tests share, since these fill its log with errors."""
    with Server(tmp_path_factory.mktemp("faults")) as running:
        running.helpdesk = running.agent()
        yield running


@pytest.fixture
def browser_of():
    """Signs the person in by a portal link, over HTTP."""

    def browser_of(api):
        browser = httpx.Client(base_url=api.server.url, timeout=120, trust_env=False)
        link = api.call("POST", "/portal-link", {})["url"]
        browser.get(link)
        browser.post(link, headers={"X-CSRFToken": browser.cookies["csrftoken"]})
        browser.headers["X-CSRFToken"] = browser.cookies["csrftoken"]
        return browser

    return browser_of
