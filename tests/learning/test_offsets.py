"""Relative dates count from the sender's own day, and times stay in UTC."""

import json

import pytest

from profiles.learning.pipeline import learn_again
from profiles.learning.steps import dated
from profiles.memory.privacy.choices import set_privacy
from profiles.transfer.backfilling import backfill
from tests.transfer.files import imported

MOVED = "I live in Porto since today"
TIMES = [
    ("2025-03-02T07:00:00+08:00", "2025-03-02", "2025-03-01T23:00:00Z"),
    ("2025-03-02T22:00:00-08:00", "2025-03-02", "2025-03-03T06:00:00Z"),
    ("2025-03-02T23:00:00", "2025-03-02", "2025-03-02T23:00:00Z"),
]


def posted(kim, at):
    kim.say(MOVED, occurred_at=at)


def queued(kim, at):
    messages = [{"role": "user", "content": text} for text in (MOVED, "Thanks")]
    assert kim.call("POST", "/conversations", {"messages": messages, "occurred_at": at})["job"]


def from_claude(kim, at):
    imported(kim, [{"uuid": "c1", "chat_messages": [{"sender": "human", "text": MOVED, "created_at": at}]}])


def from_chatgpt(kim, at):
    message = {"author": {"role": "user"}, "create_time": at, "content": {"content_type": "text", "parts": [MOVED]}}
    imported(kim, [{"id": "c1", "mapping": {"a": {"message": message}}}])


def backfilled(kim, at):
    line = {"user": "kim", "occurred_at": at, "messages": [{"role": "user", "content": MOVED}]}
    backfill(kim.agent, lambda: iter([json.dumps(line).encode()]), lambda done, total: None)


@pytest.mark.parametrize(("at", "day", "in_utc"), TIMES)
@pytest.mark.parametrize("send", [posted, queued, from_claude, from_chatgpt, backfilled])
def test_today_is_the_senders_day(kim, tune, run_jobs, send, at, day, in_utc):
    tune(clauses_at_once=1)
    send(kim, at)
    run_jobs()
    [memory] = kim.memories()
    assert memory["text"].endswith(f"({day})")
    assert memory["evidence"][0]["said_at"] == in_utc
    assert f"{in_utc[:10]})" in kim.context("Where do I live?")["prompt"]


def test_a_transcript_is_read_again_on_the_same_day(kim, monkeypatch):
    set_privacy(kim.person(), transcript_days=7)
    posted(kim, "2025-03-02T07:00:00+08:00")
    days = []
    monkeypatch.setattr("profiles.learning.steps.dated", lambda text, day: days.append(str(day)) or dated(text, day))
    learn_again(kim.person())
    assert days == ["2025-03-02"]


@pytest.mark.parametrize("at", ["0001-01-01T00:00:00+08:00", "9999-12-31T23:59:59-08:00", "2025-03-02T07:00:00+25:00"])
def test_an_impossible_time_is_refused(kim, at):
    assert kim.request("POST", "/conversations", {"messages": [], "occurred_at": at}).status_code == 400
