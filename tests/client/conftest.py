import asyncio
import inspect
import json
import socket
import threading
from contextlib import contextmanager
from http.server import ThreadingHTTPServer

import httpx
import pytest

from prefsite_client import AsyncPrefsite, Prefsite, chat
from tests.llm.conftest import Handler, MockEndpoint


@pytest.fixture(autouse=True)
def environment(monkeypatch):
    """The frameworks send traces to their makers unless they are told not to."""
    monkeypatch.setenv("OPENAI_AGENTS_DISABLE_TRACING", "true")
    for name in ("LANGSMITH_TRACING", "LANGSMITH_TRACING_V2", "LANGCHAIN_TRACING", "LANGCHAIN_TRACING_V2"):
        monkeypatch.setenv(name, "false")
    monkeypatch.setenv("no_proxy", "*")


@pytest.fixture
def person(server, live, monkeypatch):
    """A new person, on the server that the environment names."""
    monkeypatch.setenv("PREFSITE_URL", server.url)
    monkeypatch.setenv("PREFSITE_TOKEN", live.token)
    monkeypatch.setattr(chat, "TIMEOUT", 120)  # on a busy machine a chat would go on without its memory
    return live


@pytest.fixture
def down(monkeypatch):
    """The environment names a port that this test holds, and on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        monkeypatch.setenv("PREFSITE_URL", f"http://127.0.0.1:{held.getsockname()[1]}")
        monkeypatch.setenv("PREFSITE_TOKEN", "unused")
        yield held


class Awaiting:
    """Lets one test drive an async client as it does a sync one."""

    def __init__(self, client, runner):
        self.client, self.runner = client, runner

    def __getattr__(self, name):
        async def call(*args, **kwargs):
            result = getattr(self.client, name)(*args, **kwargs)
            return [each async for each in result] if inspect.isasyncgen(result) else await result

        return lambda *args, **kwargs: self.runner.run(call(*args, **kwargs))


@pytest.fixture
def runner():
    with asyncio.Runner() as runner:
        yield runner


@pytest.fixture(params=["sync", "async"])
def connect(request, runner):
    closers = []

    def connect(*args, **options):
        if request.param == "sync":
            closers.append((client := Prefsite(*args, **options)).close)
        else:
            closers.append((client := Awaiting(AsyncPrefsite(*args, **options), runner)).aclose)
        return client

    yield connect
    for close in closers:
        close()


@pytest.fixture
def prefsite(connect, person):
    return connect()


@contextmanager
def serving(server):
    with server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


class Relay(Handler):
    """A proxy before the real server, which spoils each call with the next of its `faults`."""

    def relay(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.calls.append((self.path, body))
        fault = self.server.faults.pop(0) if self.server.faults else None
        if isinstance(fault, tuple):
            return self.send(*fault)
        headers = {name: self.headers[name] for name in ("Authorization", "Content-Type") if name in self.headers}
        answer = self.server.behind.request(self.command, self.path, content=body, headers=headers)
        return None if fault == "lose the answer" else self.send(answer.status_code, answer.content)

    do_GET = do_POST = do_DELETE = relay


@pytest.fixture
def proxy(server, person, monkeypatch):
    with (
        httpx.Client(base_url=server.url, timeout=120) as behind,
        serving(ThreadingHTTPServer(("127.0.0.1", 0), Relay)) as proxy,
    ):
        proxy.behind, proxy.calls, proxy.faults = behind, [], []
        monkeypatch.setenv("PREFSITE_URL", f"http://127.0.0.1:{proxy.server_port}")
        yield proxy


class LanguageModel(MockEndpoint):
    """Answers in the form of the API that was called, streamed if that was asked for."""

    def replies(self, *words):
        self.script.append(lambda handler: self._answer(handler, words, None))
        return self

    def calls_tool(self, name):
        self.script.append(lambda handler: self._answer(handler, (), {"name": name, "arguments": "{}"}))
        return self

    @property
    def system_prompts(self):
        return [
            body.get("instructions", "")
            if "input" in body
            else "".join(str(each["content"]) for each in body["messages"] if each["role"] == "system")
            for body in self.accepted
        ]

    def _answer(self, handler, words, tool):
        whole, events = (_response if handler.path.endswith("/responses") else _completion)(words, tool)
        if not self.accepted[-1].get("stream"):
            return handler.send(200, json.dumps(whole).encode())
        stream = "".join(f"data: {json.dumps(event)}\n\n" for event in events)
        return handler.send(200, stream.encode(), {"Content-Type": "text/event-stream"})


def _completion(words, tool):
    def completion(kind, **choice):
        return {"id": "c", "object": kind, "created": 0, "model": "mock", "choices": [{"index": 0, **choice}]}

    calls = {"tool_calls": [{"id": "call", "type": "function", "function": tool}]} if tool else {}
    message = {"role": "assistant", "content": "".join(words) or None, **calls}
    chunks = [completion("chat.completion.chunk", delta={"role": "assistant", "content": word}) for word in words]
    last = completion("chat.completion.chunk", delta={}, finish_reason="stop")
    return completion("chat.completion", message=message, finish_reason="stop"), [*chunks, last]


def _response(words, tool):
    part = {"type": "output_text", "text": "".join(words), "annotations": []}
    message = {"type": "message", "id": "m", "role": "assistant", "status": "completed", "content": [part]}
    item = {"type": "function_call", "call_id": f"call_{tool['name']}", **tool} if tool else message
    whole = {"id": "r", "object": "response", "created_at": 0, "model": "mock", "status": "completed", "output": [item]}
    place = {"item_id": "m", "output_index": 0, "content_index": 0, "sequence_number": 0}
    return whole, [
        {"type": "response.created", "response": whole | {"output": []}},
        {"type": "response.output_item.added", "item": message | {"content": []}, **place},
        {"type": "response.content_part.added", "part": part | {"text": ""}, **place},
        *({"type": "response.output_text.delta", "delta": word, "logprobs": [], **place} for word in words),
        {"type": "response.completed", "response": whole, "sequence_number": 0},
    ]


@pytest.fixture
def model(monkeypatch):
    with serving(LanguageModel()) as model:
        monkeypatch.setenv("OPENAI_BASE_URL", model.url)
        monkeypatch.setenv("OPENAI_API_KEY", "unused")
        yield model
