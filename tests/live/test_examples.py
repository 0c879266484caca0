import json
import os
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import httpx
import pytest

from tests.servers import ROOT


@pytest.fixture
def example(server, live):
    """The arguments with which `subprocess` runs one, about a new person."""

    def example(name, *arguments, **environment):
        settings = {"PREFSITE_URL": server.url, "PREFSITE_TOKEN": live.token, "no_proxy": "*"}
        settings["PYTHONPATH"] = str(ROOT / "client")
        return {
            "args": [sys.executable, ROOT / "examples" / name, live.user, *arguments],
            "env": {**os.environ, **settings, **environment},
            "stdout": subprocess.PIPE,
            "text": True,
        }

    return example


@pytest.fixture
def llm():
    """A chat endpoint that notes the messages it is sent."""

    class Endpoint(BaseHTTPRequestHandler):
        def do_POST(self):
            mock.heard.append(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"])
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            reply = {"role": "assistant", "content": f"Reply {len(mock.heard)}"}
            self.wfile.write(json.dumps({"choices": [{"message": reply}]}).encode())

    with HTTPServer(("127.0.0.1", 0), Endpoint) as mock:
        mock.heard = []
        Thread(target=mock.serve_forever).start()
        yield mock
        mock.shutdown()


def test_plain_http_learns_and_recalls(example, live):
    learnt, prompt = subprocess.run(**example("plain_http.py"), check=True).stdout.split("\n", 1)
    assert learnt == "added: I'm vegan"
    assert "vegan" in prompt
    assert live.texts() == ["I'm vegan"]


def test_the_agent_knows_the_person_keeps_ten_messages_and_learns_from_them_all(example, live, llm):
    live.say("My name is Kim. I'm vegan.")
    lines = ["I keep bees.", *(f"What is {n} times 7?" for n in range(5)), "What should I cook for dinner?"]
    endpoint = {"OPENAI_BASE_URL": f"http://127.0.0.1:{llm.server_port}/v1", "OPENAI_API_KEY": "unused"}
    run = subprocess.run(**example("personalised_agent.py", "mock", **endpoint), input="\n".join(lines), check=True)
    assert run.stdout.splitlines() == [f"Reply {n}" for n in range(1, 8)]
    system, *window = llm.heard[-1]
    assert system["role"] == "system"
    assert "vegan" in system["content"]
    assert "Kim" in system["content"]
    assert "bees" not in json.dumps(window)
    assert (len(window), window[-1]["content"]) == (10, lines[-1])
    assert "I keep bees" in live.texts()


def test_the_operators_app_leads_to_the_persons_memory_page(example, live):
    live.say("I keep bees")
    with subprocess.Popen(**example("operator_app.py", "0")) as app:
        try:
            address = app.stdout.readline().strip()
            with httpx.Client(follow_redirects=True, timeout=60, trust_env=False) as browser:
                assert "<button>" in browser.get(address).text
                door = browser.post(address)
                page = browser.post(door.url, data={"csrfmiddlewaretoken": browser.cookies["csrftoken"]})
        finally:
            app.kill()
    assert "I keep bees" in page.text
    assert f'href="{address}"' in page.text
