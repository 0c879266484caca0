from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from tests import databases
from tests.servers import DATABASE_URL

pytestmark = pytest.mark.skipif(not DATABASE_URL, reason="it is about PostgreSQL, and DATABASE_URL is not set")


@contextmanager
def shut_out(server):
    name = urlsplit(server.database).path[1:]
    databases.execute(DATABASE_URL, f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    try:
        ending = f"SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname = '{name}'"
        databases.execute(DATABASE_URL, ending)
        yield
    finally:
        databases.execute(DATABASE_URL, f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")


def test_every_way_in_says_503_and_works_again_without_a_restart(server, live, browser_of):
    live.say("I keep bees")
    browser, token = browser_of(live), {"Authorization": f"Bearer {live.token}"}
    with shut_out(server):
        responses = [
            live.request("POST", "/context", {"query": "How do I harvest honey?"}),
            live.request("POST", "/memories", {"text": "User likes figs"}),
            live.http.get(f"{server.url}/healthz"),
            live.http.post(f"{server.url}/mcp", json={}, headers=token),
            browser.get("/memory/"),
        ]
    assert [(each.status_code, "database is not answering" in each.text) for each in responses] == [(503, True)] * 5
    assert live.texts("all") == ["I keep bees"]
    assert "I keep bees" in browser.get("/memory/").text
