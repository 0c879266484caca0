import json
import socket
import zipfile
from itertools import repeat
from urllib.parse import urlsplit

import pytest

from tests.servers import Server, wait_for
from tests.transfer.files import claude_chat, post

TOO_LARGE = {"detail": "The request is larger than the limit of 500 MB."}


def uploads(server):
    return list((server.home / "uploads").glob("*"))


def opened(server, live, framing):
    connection = socket.create_connection(("127.0.0.1", urlsplit(server.url).port))
    head = f"POST {live.root}/import HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {live.token}\r\n"
    connection.sendall(f"{head}{framing}\r\n\r\n".encode())
    return connection


@pytest.mark.parametrize("chunked", [False, True])
def test_an_import_may_be_larger_than_any_other_request(live, chunked):
    pieces = [b'[{"memory": "Likes figs"},', b" " * 5 * 2**20, b'{"memory": "Keeps bees"}]']
    assert live.request("POST", "/import", iter(pieces) if chunked else b"".join(pieces)).status_code == 201
    assert live.texts() == ["Keeps bees", "Likes figs"]


def test_a_pages_upload_may_be_too(server, live):
    response = live.http.post(f"{server.url}/privacy/import", files={"file": bytes(5 * 2**20)})
    assert response.status_code in (302, 403, 404)  # Django's answer to a stranger, and not a 413


@pytest.mark.parametrize(
    ("framing", "start"), [("Content-Length: 999999", b""), ("Transfer-Encoding: chunked", b"fffff\r\n")]
)
def test_an_upload_is_sealed_on_its_way_and_stores_nothing_if_dropped(server, live, framing, start):
    with opened(server, live, framing) as connection:
        connection.sendall(start + b"Keeps axolotls\n" * 20_000)
        wait_for(lambda: any(path.stat().st_size > 100_000 for path in uploads(server)))
        assert b"axolotls" not in server.stored_bytes()
    wait_for(lambda: not uploads(server))
    assert live.texts("all") == []


def test_past_500_megabytes_is_a_413(server, live):
    with opened(server, live, f"Content-Length: {501 * 2**20}") as connection:
        assert b" 413 " in connection.recv(100)
    response = live.request("POST", "/import", repeat(b" " * 2**20, 501))
    assert (response.status_code, response.json(), uploads(server)) == (413, TOO_LARGE, [])


def test_a_zip_may_be_larger_by_what_is_not_read(server, live, tmp_path):
    with zipfile.ZipFile(path := tmp_path / "export.zip", "w") as archive:
        archive.writestr("conversations.json", json.dumps([claude_chat(("I keep bees", "2025-01-02"))]))
        with archive.open("voice.wav", "w") as sound:
            sound.writelines(repeat(bytes(2**20), 502))
    headers = {"Authorization": f"Bearer {live.token}", "Content-Type": "application/zip"}
    with path.open("rb") as file:
        response = live.http.post(f"{server.url}{live.root}/import", content=file, headers=headers)
    path.unlink()
    assert (response.status_code, live.texts()) == (201, ["I keep bees"])


def test_the_schema_is_published(server, live):
    assert "Export" in live.http.get(f"{server.url}/static/prefsite/export.schema.json").json()["$defs"]


def test_an_import_survives_a_kill(tmp_path):
    chats = [claude_chat(("Thanks", "2025-01-01"), name=str(number)) for number in range(300)]
    chats.append(claude_chat(("I keep bees", "2025-01-02")))
    with Server(tmp_path) as server:
        kim = server.agent()
        route = post(kim, json.dumps(chats)).headers["Location"].removeprefix(kim.root)
        wait_for(lambda: kim.call("GET", route)["done"])
        server.kill()
        assert uploads(server)
        server.sql("UPDATE profiles_job SET due_at = created_at")  # rather than wait out the lease
        server.start()
        wait_for(lambda: kim.call("GET", route)["status"] == "finished")
        assert (kim.texts(), uploads(server)) == (["I keep bees"], [])
