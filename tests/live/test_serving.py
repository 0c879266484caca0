import json
import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest


def test_twenty_at_once_make_one_memory(live):
    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(live.say, ["I like figs"] * 20))
    assert sorted(memory["change"] for [memory] in answers) == ["added"] + ["reinforced"] * 19
    assert live.texts("all") == ["I like figs"]


def test_a_chunked_body_is_read_whole(live):
    assert (
        live.request("POST", "/memories", iter([b'{"text": "User ', b'keeps bees"}'])).json()["text"]
        == "User keeps bees"
    )


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_past_the_limit_is_a_413(live, chunked):
    body = json.dumps({"text": "x" * 2**22}).encode()
    response = live.request("POST", "/memories", iter([body]) if chunked else body)
    assert (response.status_code, response.json()) == (413, {"detail": "The request is larger than the limit of 4 MB."})


def test_a_body_of_three_megabytes_is_taken(live):
    messages = [{"role": "tool", "content": "x" * 3 * 2**20}, {"role": "user", "content": "I keep bees"}]
    assert len(live.call("POST", "/conversations", {"messages": messages})["memories"]) == 1


def test_a_dropped_upload_stores_nothing(server, live):
    head = f"POST {live.root}/memories HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {live.token}\r\n"
    with socket.create_connection(("127.0.0.1", urlsplit(server.url).port)) as connection:
        connection.sendall(
            f'{head}Content-Type: application/json\r\nContent-Length: 99\r\n\r\n{{"text": "cut"}}'.encode()
        )
        connection.shutdown(socket.SHUT_WR)
        assert connection.recv(100) == b""
    live.note("whole")
    assert live.texts("all") == ["whole"]
