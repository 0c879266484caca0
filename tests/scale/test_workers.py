"""`serve --workers 2`, beside the site's other processes."""

import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from tests.live.test_fairness import begin
from tests.servers import HttpApi, Server, wait_for


@pytest.fixture
def workers(site, tmp_path):
    server = Server(
        tmp_path, **site.one.environment | {"PREFSITE_METRICS_TOKEN": "for-prometheus", "TMPDIR": str(tmp_path)}
    )
    server.launch("serve", "--port", "0", "--workers", "2")
    try:
        server.wait_until_serving()
        yield server
    finally:
        server.kill()


def is_listening(server):
    with socket.socket() as connection:
        return connection.connect_ex(("127.0.0.1", urlsplit(server.url).port)) == 0


def test_both_serve_count_as_one_and_end_with_their_parent(workers, both, tmp_path):
    asked = []

    def ask():
        """On a new connection, which either may take. Each process counts in a file of its own."""
        asked.append(HttpApi(workers, both[0].token, both[0].user).request("GET", "/stats").status_code)
        return len(list(tmp_path.glob("prefsite-metrics-*/counter_*"))) == 2

    wait_for(ask)
    metrics = both[0].http.get(f"{workers.url}/metrics", headers={"Authorization": "Bearer for-prometheus"})
    counts = [line.split()[-1] for line in metrics.text.splitlines() if 'route="stats",status=' in line]
    assert (asked[0], sum(map(float, counts))) == (200, len(asked))
    workers.kill()
    wait_for(lambda: not is_listening(workers))


def test_uploads_that_trickle_hold_no_database_connection(site, both):
    one, _ = both
    start = b"Keeps axolotls\n".ljust(2**16)
    with ExitStack() as stack:
        for _ in range(120):  # more than PostgreSQL has
            stack.enter_context(begin(one, f"POST {one.root}/import", length=len(start) + 1, body=start))
        wait_for(lambda: len(list(site.one.home.glob("uploads/*"))) == 120)
        assert one.request("POST", "/import", b"Keeps bees").status_code == 201
    wait_for(lambda: not list(site.one.home.glob("uploads/*")))
