"""Do what the README and the guides say, in the order in which they say it."""

import ast
import inspect
import json
import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

from tests.client.conftest import environment, model, person, runner  # noqa: F401
from tests.client.test_langgraph import saying
from tests.docs.pages import PAGES, blocks, rows, text_of
from tests.mem0_client.conftest import mem0  # noqa: F401
from tests.servers import ROOT, Server


def shell(page, server, folder, user="kim"):
    """What the page's commands print. They reach only this server and this folder."""
    command = folder / ".venv/bin/prefsite"
    command.parent.mkdir(parents=True)
    command.write_text(f'#!/bin/sh\nexec {shlex.join(server.command)} "$@"\n')
    command.chmod(0o700)
    script = "".join(blocks(page, "sh")).replace("/users/kim", f"/users/{user}").replace("~/", f"{folder}/")
    if server.process:
        script = script.replace("http://localhost:8000", server.url)
    done = subprocess.run(
        ["bash", "-e", "-o", "pipefail", "-c", script],
        env=server.environment | {"PATH": f"{command.parent}:{os.environ['PATH']}", "no_proxy": "*"},
        cwd=folder,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def answers(printed):
    while printed:
        answer, end = json.JSONDecoder().raw_decode(printed)
        yield answer
        printed = printed[end:].lstrip()


def test_no_other_page_has_commands_to_run():
    pages = {page.relative_to(ROOT) for page in PAGES if blocks(page, "sh")}
    assert pages == {Path("README.md"), Path("docs/agents.md"), Path("docs/running.md")}


def test_the_readmes_commands(server, live, tmp_path):
    _, context = answers(shell("README.md", server, tmp_path, live.user))
    assert "I am vegan" in context["prompt"]
    assert "short answers" in context["prompt"]


def test_the_agent_guides_commands(server, live, tmp_path):
    _, context, link = answers(shell("docs/agents.md", server, tmp_path, live.user))
    assert "Do you have any food allergies? — walnuts" in context["prompt"]
    assert link["url"].startswith(server.url)


def test_the_agent_guides_python(person, model, mem0, runner, capsys):  # noqa: F811
    person.say("I am vegan.")
    model.replies("Try beans.")
    names = {"model": saying("Try rice.")}
    for block in blocks("docs/agents.md", "python"):
        code = compile(block.replace('"kim"', repr(person.user)), "agents.md", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        if inspect.iscoroutine(running := eval(code, names)):
            runner.run(running)
    names["client"].client.close()
    assert ["I am vegan" in prompt for prompt in model.system_prompts] == [True]
    assert "I am vegan" in names["model"].heard[-1][0].text
    assert "I am vegan" in capsys.readouterr().out  # by mem0's client


@pytest.mark.sqlite
def test_the_site_guides_commands(tmp_path):
    site = Server(tmp_path, PREFSITE_HOME=str(tmp_path / "prefsite"))
    site.run("add-agent", "Helpdesk")
    assert "no issues" in shell("docs/running.md", site, tmp_path)
    assert not (site.home / "keys/master.key").exists()
    assert ("Helpdesk",) in site.sql("SELECT name FROM profiles_agent")
    needed = re.findall(r"file: \S*?secrets/(\w+)", text_of("compose.yaml"))
    assert {secret.name for secret in (tmp_path / "secrets").iterdir()} == {*needed}


def test_the_messages_to_try(kim):
    for message, _ in rows(text_of("README.md"))[0]:
        kim.say(message)
    assert (kim.texts(), kim.texts("replaced")) == (["I am vegan", "I moved to Porto"], ["I live in Oslo"])


def test_the_worked_example(kim):
    page = text_of("docs/concepts.md")
    for turns, day in zip(rows(page)[:2], ("2026-03-02", "2026-06-10"), strict=True):
        messages = [{"role": who, "content": words} for who, words, _ in turns]
        body = {"messages": messages, "conversation_id": day, "occurred_at": f"{day}T12:00:00Z"}
        added = [each for each in kim.call("POST", "/conversations", body)["memories"] if each["change"] == "added"]
        assert [each["text"] for each in added] == [memory for *_, memory in turns if memory]
    assert kim.texts("replaced") == ["I live in Oslo"]
    assert [each["sensitivity"] for each in kim.memories() if "walnuts" in each["text"]] == ["health"]
    assert {*kim.notes()} == {"Can you help me plan a dinner?", rows(page)[0][3][1]}
    assert "tulip" not in kim.exported()
    assert [kim.context("Where can I eat near home tonight?")["prompt"] + "\n"] == blocks("docs/concepts.md", "text")
