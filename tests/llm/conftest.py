import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from profiles.llm.endpoint import complete, dialects
from profiles.models import Tally


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.calls.append((self.headers, body))
        for is_refused, status, complaint in self.server.refusals:
            if is_refused(body):
                return self.send(status, json.dumps({"error": {"message": complaint}}).encode())
        self.server.accepted.append(body)
        return self.server.script[min(len(self.server.accepted), len(self.server.script)) - 1](self)

    def send(self, status, body, headers=()):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", "Content-Length": len(body), **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


class MockEndpoint(ThreadingHTTPServer):
    """Answers each call with the next step of its script, and repeats the last."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.calls, self.script, self.closing = [], [], threading.Event()
        self.refusals, self.accepted = [], []
        self.url = f"http://127.0.0.1:{self.server_port}/v1"

    @property
    def sent(self):
        return "\n".join(body["messages"][-1]["content"] for _headers, body in self.calls)

    def says(self, content, *, finish="stop", **message):
        content = json.dumps(content) if isinstance(content, dict) else content
        choice = {"index": 0, "finish_reason": finish, "message": {"role": "assistant", "content": content, **message}}
        return self.answers(200, json.dumps({"choices": [choice]}).encode())

    def answers(self, status, body=b"{}", headers=()):
        self.script.append(lambda handler: handler.send(status, body, headers))
        return self

    def refuses(self, is_refused, complaint, status=400):
        self.refusals.append((is_refused, status, complaint))
        return self

    def trickles(self):
        """Never silent for long, and never done."""

        def trickle(handler):
            handler.send(200, b"", {"Content-Length": 10**6})
            while not self.closing.wait(0.02):
                handler.wfile.write(b" ")

        self.script.append(trickle)
        return self

    def handle_error(self, request, client_address):
        """A client that gives up is expected."""


@pytest.fixture
def model(settings):
    dialects.clear()
    with MockEndpoint() as endpoint:
        threading.Thread(target=endpoint.serve_forever, args=[0.01]).start()
        settings.PREFSITE_LLM_URL, settings.PREFSITE_LLM_MODEL = endpoint.url, "mock"
        yield endpoint
        endpoint.closing.set()
        endpoint.shutdown()


@pytest.fixture
def dropped(db):
    return lambda: dict(Tally.objects.filter(what="dropped", by="check").values_list("name", "count"))


@pytest.fixture
def meanwhile(monkeypatch):
    """Does something after the endpoint has been called, and before its answer is used."""

    def meanwhile(action):
        def complete_and_act(**texts):
            answer = complete(**texts)
            action()
            return answer

        monkeypatch.setattr("profiles.llm.jobs.complete", complete_and_act)

    return meanwhile
