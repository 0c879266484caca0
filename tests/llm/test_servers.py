"""What real servers and reasoning models do."""

import json
import os
import subprocess
import sys

import pytest

from profiles.errors import Refusal
from profiles.llm.endpoint import Endpoint, complete
from profiles.llm.inferring import SCHEMA
from profiles.llm.interface import Dropped, Unavailable
from profiles.llm.replies import reply
from profiles.models import Job

BOTH = {"max_completion_tokens", "max_tokens"}
ANSWER = '{"claims": []}'


class Plain:
    def complete(self, *, instructions, text):
        return f"<think>Hm.</think>{text}"


class Wrapping(Endpoint):
    def complete(self, *, instructions, text):
        return super().complete(instructions=instructions, text=text.upper())


class Structured:
    def complete(self, *, instructions, text, schema=None):
        return json.dumps(schema)


def call(schema=SCHEMA):
    try:
        return complete(instructions="Answer in JSON.", text="hello", schema=schema)
    except Dropped as dropped:
        return dropped.check


def kind_of(body):
    return body.get("response_format", {}).get("type")


@pytest.mark.parametrize(
    ("content", "more", "outcome"),
    [
        (f'<think>Perhaps ```json\n{{"claims": [1]}}```</think>\n\n{ANSWER}', {}, ANSWER),
        (f"The template opened this.\n</think>\n{ANSWER}", {}, ANSWER),
        (f"<think>One.</think><think>Two.</think>{ANSWER}<think>Three", {}, ANSWER),
        (f"<think>Perhaps {ANSWER}", {}, "cut_off"),
        ("<think>Nothing to say.</think>", {}, "cut_off"),
        ('{"line": "the </think> tag"}', {}, '{"line": "the </think> tag"}'),
        (ANSWER, {"reasoning_content": "Hm."}, ANSWER),
        (ANSWER, {"reasoning": "Hm."}, ANSWER),
        ([{"type": "thinking", "thinking": []}, {"type": "text", "text": ANSWER}], {}, ANSWER),
        ("", {"reasoning": f"Perhaps {ANSWER}"}, "cut_off"),
        (None, {"reasoning_content": ANSWER, "finish": "length"}, "cut_off"),
        (None, {"reasoning_content": ANSWER}, ANSWER),
        (" ", {}, "refused"),
    ],
)
def test_reasoning_is_not_the_answer(model, content, more, outcome):
    model.says(content, **more)
    assert call() == outcome


def test_a_reply_shows_no_reasoning(kim, model):
    model.says("<think>They like tea.</think>Have some tea.")
    assert reply(kim.person(), message="What should I drink?", prompt="") == "Have some tea."
    assert set(model.accepted[0]) == {"model", "messages", *BOTH}


def test_the_first_call_is_capped_on_a_server_that_ignores_either_name(model, settings):
    settings.PREFSITE_LLM_MAX_TOKENS, settings.PREFSITE_LLM_EFFORT = 77, "low"
    model.says(ANSWER)
    call()
    (body,) = model.accepted
    assert (body["max_tokens"], body["max_completion_tokens"], body["reasoning_effort"]) == (77, 77, "low")
    assert body["response_format"]["json_schema"] == {"name": "answer", "strict": True, "schema": SCHEMA}


@pytest.mark.parametrize(
    ("refused", "status", "complaint"),
    [
        ("max_tokens", 400, "Setting 'max_tokens' and 'max_completion_tokens' at the same time is not supported."),
        ("max_completion_tokens", 400, "[{'type': 'extra_forbidden', 'loc': ('body', 'max_completion_tokens')}]"),
        ("max_completion_tokens", 422, "Extra inputs are not permitted: max_completion_tokens"),
        ("reasoning_effort", 400, "Unsupported parameter: 'reasoning_effort'"),
        ("reasoning_effort", 400, 'think value "low" is not supported for this model'),
        ("response_format", 400, "This response_format type is unavailable now"),
    ],
)
def test_a_refused_option_is_left_out_from_then_on(model, settings, refused, status, complaint):
    settings.PREFSITE_LLM_EFFORT = "low"
    model.refuses(lambda body: refused in body, complaint, status).says(ANSWER)
    assert call() == ANSWER
    calls = len(model.calls)
    assert (call(), len(model.calls)) == (ANSWER, calls + 1)
    assert set(model.accepted[-1]) == {"model", "messages", "reasoning_effort", "response_format", *BOTH} - {refused}


def test_json_mode_stands_in_for_a_schema_whatever_else_is_refused(model):
    complaint = 'response_format type must be one of "text" or "json_object", but got: json_schema'
    model.refuses(lambda body: kind_of(body) == "json_schema", complaint, 500)
    model.refuses(lambda body: "max_completion_tokens" in body, "Unknown field max_completion_tokens").says(ANSWER)
    assert call() == ANSWER
    assert (kind_of(model.accepted[0]), BOTH & set(model.accepted[0])) == ("json_object", {"max_tokens"})


def test_a_fallback_that_did_not_help_is_not_remembered(model, caplog):
    model.refuses(lambda body: True, "'max_tokens' is too large for: hello").says(ANSWER)
    assert (call(), len(model.calls)) == ("rejected", 3)
    assert "PREFSITE_LLM_MAX_TOKENS" in caplog.text
    assert "hello" not in caplog.text
    model.refusals.clear()
    call()
    assert set(model.accepted[0]) >= BOTH


def test_the_log_tells_of_an_ignored_cap(model, caplog):
    completion = {"choices": [{"message": {"content": ANSWER}}], "usage": {"completion_tokens": 10_000}}
    model.answers(200, json.dumps(completion).encode())
    assert call() == ANSWER
    assert "ignores the cap" in caplog.text


@pytest.mark.parametrize("status", [400, 401, 403, 404, 413, 422])
def test_a_rejected_job_is_not_retried(kim, model, run_jobs, dropped, status):
    model.answers(status)
    kim.say("Which trails would suit a labrador?")
    run_jobs()
    job = Job.objects.get(kind="llm_conversation")
    assert (len(model.calls), job.due_at, bytes(job.sealed), dropped()) == (1, None, b"", {"rejected": 1})


def test_a_rejected_reply_does_not_ask_for_another_try(kim, model):
    model.answers(401)
    with pytest.raises(Refusal, match="not set up correctly"):
        reply(kim.person(), message="Hello", prompt="")


@pytest.mark.parametrize("status", [408, 429, 500, 503])
def test_an_outage_is_worth_retrying(model, status):
    model.answers(status)
    with pytest.raises(Unavailable):
        call()


def test_an_operators_class_gets_a_schema_only_if_it_takes_one(model, settings):
    model.says(ANSWER)
    for name, answer in (("Plain", "hello"), ("Structured", json.dumps(SCHEMA)), ("Wrapping", ANSWER)):
        settings.PREFSITE_LLM = f"{__name__}.{name}"
        assert call() == answer
    assert model.sent == "HELLO"


@pytest.mark.parametrize(
    ("name", "value", "fix"),
    [
        ("PREFSITE_LLM_MAX_TOKENS", "0", "a whole number above 0"),
        ("PREFSITE_LLM_MAX_TOKENS", "4k", "a whole number above 0"),
        ("PREFSITE_LLM_EFFORT", "off", "none, minimal, low"),
    ],
)
def test_a_bad_setting_stops_the_start_with_the_fix(tmp_path, name, value, fix):
    environment = os.environ | {name: value, "PREFSITE_HOME": str(tmp_path)}
    command = [sys.executable, "-c", "import prefsite.settings"]
    started = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert f"{name} must be {fix}" in started.stderr
