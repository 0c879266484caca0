"""An imported turn is read after the assistant's, which counts for nothing else."""

import json

import pytest

from profiles.language.windows import Earlier
from profiles.learning import pipeline
from profiles.models import Fingerprint
from profiles.transfer.backfilling import backfill
from profiles.transfer.previewing import preview
from profiles.transfer.surveying import Choice, survey_of
from profiles.transfer.uploads import receive
from tests.transfer.files import as_bytes, imported

TALK = [("assistant", "Hello"), ("user", "Plan a dinner"), ("assistant", "Any allergies?"), ("user", "walnuts")]
OWN = [each for each in TALK if each[0] == "user"]


def claude(talk):
    """Each message is a day after the last."""
    messages = [
        {"sender": role.replace("user", "human"), "text": text, "created_at": f"2025-03-{day:02}T07:00:00+08:00"}
        for day, (role, text) in enumerate(talk, 1)
    ]
    return [{"uuid": "c1", "chat_messages": messages}]


def chatgpt(talk):
    messages = [{"author": {"role": role}, "content": {"content_type": "text", "parts": [text]}} for role, text in talk]
    mapping = {str(number): {"parent": str(number - 1), "message": each} for number, each in enumerate(messages)}
    return [{"id": "c1", "mapping": mapping}]


def from_claude(kim, talk):
    return imported(kim, claude(talk))


def from_chatgpt(kim, talk):
    return imported(kim, chatgpt(talk))


def backfilled(kim, talk):
    line = {
        "user": "kim",
        "conversation_id": "c1",
        "messages": [{"role": role, "content": text} for role, text in talk],
    }
    return backfill(kim.agent, lambda: iter([json.dumps(line).encode()]), lambda done, total: None)


@pytest.fixture(params=[from_claude, from_chatgpt, backfilled])
def send(request):
    return request.param


@pytest.fixture
def read_turns(monkeypatch):
    turns, steps_of = [], pipeline.steps_of
    monkeypatch.setattr(pipeline, "steps_of", lambda new: turns.extend(new) or steps_of(new))
    return turns


def test_an_answer_is_read_after_its_question(kim, send, read_turns):
    send(kim, TALK)
    assert [turn.text for turn in read_turns] == ["Plan a dinner", "walnuts"]
    assert read_turns[-1].before == tuple(Earlier(*each) for each in TALK[:-1])


def test_a_conversation_is_known_by_the_persons_turns_alone(kim, send, read_turns):
    send(kim, OWN)
    assert send(kim, TALK)["known"] == 1
    key = kim.access.profile.key
    assert Fingerprint.objects.filter(digest=key.digest("imported", '["c1",["Plan a dinner","walnuts"]]')).exists()
    send(kim, [*TALK, ("assistant", "Noted"), ("user", "Thanks")])
    assert [turn.text for turn in read_turns] == ["Plan a dinner", "walnuts", "Thanks"]


def test_thinking_and_calls_to_tools_are_not_the_assistants_turns(kim, read_turns):
    thinking, calling = (
        claude(TALK[2:]),
        chatgpt([TALK[2], ("assistant", "Saving"), ("tool", "Done"), ("user", "figs")]),
    )
    parts = [{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": "Any allergies?"}]
    thinking[0]["chat_messages"][0] |= {"text": "Hm. Any allergies?", "content": parts}
    calling[0]["mapping"]["1"]["message"]["recipient"] = "bio"
    imported(kim, thinking)
    imported(kim, calling)
    assert [turn.before for turn in read_turns] == [(Earlier(*TALK[2]),)] * 2


def test_a_preview_and_the_limits_count_only_the_persons_turns(kim):
    person, file = kim.person(), as_bytes(claude([("assistant", "Hello. " * 10_000), *TALK[1:]]))
    [entry] = preview(person, receive(person, [file])).entries
    assert (entry.text, entry.at.isoformat()) == ("Plan a dinner", "2025-03-01T23:00:00+00:00")
    assert survey_of(person, lambda: iter([file]), Choice()).clauses == 2
