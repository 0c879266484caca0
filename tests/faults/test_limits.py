"""Far more than each limit allows, sent to a server that may grow by less than the input would take."""

import io
import json
import re
import resource
import sys
import zipfile
from itertools import repeat
from pathlib import Path

import pytest

from tests.transfer.files import zipped

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="prlimit is Linux's")
MB = 2**20
ROOM_TO_GROW = 250 * MB


@pytest.fixture(autouse=True)
def memory_cap(server):
    """For each input anew, since what one thread has freed is not lent to another."""
    server.helpdesk.about("warm").say("I keep bees. 我养蜜蜂。")
    pid = server.process.pid
    used = int(re.search(r"VmData:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024
    before = resource.prlimit(pid, resource.RLIMIT_DATA)
    resource.prlimit(pid, resource.RLIMIT_DATA, (used + ROOM_TO_GROW, before[1]))
    yield
    resource.prlimit(pid, resource.RLIMIT_DATA, before)


class Pipe(io.BytesIO):
    """A ZIP that is written to this gives no sizes before its files."""

    def seek(self, *arguments):
        raise OSError


def bomb(archive):
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zip, zip.open("a.json", "w") as file:
        file.writelines(repeat(b" " * MB, 501))
    return archive.getvalue()


def messages(count, message):
    return json.dumps({"messages": [message] * count}, separators=(",", ":")).encode()


PAST_LIMITS = {
    "request": ("/memories", lambda: bytes(5 * MB), 413, "4 MB"),
    "chunked request": ("/conversations", lambda: repeat(bytes(MB), 300), 413, "4 MB"),
    "messages": ("/conversations", lambda: messages(100_000, {"role": "user", "content": "hi"}), 400, "1000"),
    "empty messages": ("/conversations", lambda: messages(1_000_000, {}), 400, "1000"),
    "depth": ("/memories", lambda: b'{"metadata":' + b"[" * 3 * MB, 400, "limit of 32"),
    "memory": ("/memories", lambda: {"text": "1 " * MB}, 400, "2000"),
    "scenes": ("/memories", lambda: {"text": "x", "scenes": [1] * MB}, 400, "20 elements"),
    "imported depth": ("/import", lambda: b"[" * 20 * MB, 400, "limit of 32"),
    "imported memory": ("/import", lambda: b"1 " * 5 * MB, 400, "2000"),
    "imported memories": ("/import", lambda: b"".join(b'{"memory":"%d"}' % n for n in range(MB)), 400, "20000"),
    "chunked import": ("/import", lambda: repeat(bytes(MB), 501), 413, "500 MB"),
    "ZIP": ("/import", lambda: bomb(io.BytesIO()), 400, "500 MB"),
    "ZIP without sizes": ("/import", lambda: bomb(Pipe()), 400, "500 MB"),
    "ZIP of one value": ("/import", lambda: zipped({"a.json": b'{"memory": "' + b"a" * 99 * MB}), 400, "16 MB"),
}


@pytest.mark.parametrize(("route", "body", "status", "limit"), PAST_LIMITS.values(), ids=PAST_LIMITS)
def test_it_is_refused_by_name_and_nothing_is_stored(server, live, route, body, status, limit):
    response = live.request("POST", route, body())
    assert (response.status_code, limit in response.text) == (status, True), response.text[:300]
    assert (live.texts("all"), list(server.home.glob("uploads/*"))) == ([], [])


def test_mcp_has_the_same_limit_on_a_request(server, live):
    headers = {"Authorization": f"Bearer {live.token}", "Content-Type": "application/json"}
    for body in (bytes(5 * MB), repeat(bytes(MB), 300)):
        assert server.helpdesk.http.post(f"{server.url}/mcp", content=body, headers=headers).status_code == 413
