import subprocess
import sys

import pytest

from profiles.errors import Refusal
from profiles.llm.endpoint import endpoint_name
from profiles.llm.replies import reply
from profiles.memory.privacy.choices import set_privacy


class Echo:
    def complete(self, *, instructions, text):
        return text.upper()


def ask(kim, message="Hello"):
    return reply(kim.person(), message=message, prompt="<user_preferences>tea</user_preferences>")


def test_it_is_off_by_default_whatever_openai_variables_say(kim, model, settings, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", model.url)
    settings.PREFSITE_LLM_URL = ""
    assert (endpoint_name(), ask(kim), model.calls) == (None, None, [])


def test_the_client_is_not_imported_until_it_is_needed():
    program = "import sys, django; django.setup(); import prefsite.urls; print('openai' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"


def test_the_name_holds_no_credentials(settings):
    settings.PREFSITE_LLM_URL, settings.PREFSITE_LLM_MODEL = "https://me:pw@llm.example:8443/k3y/v1?key=k3y", "small"
    assert endpoint_name() == "llm.example:8443 (small)"


def test_a_reply_gets_the_prompt_and_no_secret(kim, model):
    model.says("Have some tea.")
    assert ask(kim, "My password is hunter2!x. What should I drink?") == "Have some tea."
    ((_headers, body),) = model.calls
    assert "tea</user_preferences>" in body["messages"][0]["content"]
    assert "drink" in model.sent
    assert "hunter2" not in model.sent


@pytest.mark.parametrize(("key", "authorization"), [("", None), ("ours", "Bearer ours")])
def test_openai_variables_never_reach_the_endpoint(kim, model, settings, monkeypatch, key, authorization):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "ambient")
    monkeypatch.setenv("OPENAI_BASE_URL", f"{model.url}/ambient")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: ambient\nAuthorization: ambient")
    settings.PREFSITE_LLM_KEY = key
    model.says("Hi")
    ask(kim)
    ((headers, _body),) = model.calls
    assert "ambient" not in str(headers)
    assert (headers["Authorization"], headers["Content-Type"]) == (authorization, "application/json")


def test_a_person_can_opt_out(kim, model):
    set_privacy(kim.person(), allows_llm=False)
    assert (ask(kim), model.calls) == (None, [])


@pytest.mark.parametrize(
    "fail",
    [
        lambda model: model.answers(500),
        lambda model: model.answers(429, headers={"Retry-After": "soon"}),
        lambda model: model.answers(307, headers={"Location": f"{model.url}/elsewhere"}),
        lambda model: model.answers(200, b"<html>"),
        lambda model: model.answers(200, b'{"choices": []}'),
        lambda model: model.says(None, refusal="No."),
        lambda model: model.says("Well", finish="length"),
    ],
)
def test_a_failure_is_a_refusal_after_one_call(kim, model, fail):
    fail(model)
    with pytest.raises(Refusal, match="The language model"):
        ask(kim)
    assert len(model.calls) == 1


def test_an_operator_can_replace_the_class(kim, settings):
    settings.PREFSITE_LLM = f"{__name__}.Echo"
    assert (endpoint_name(), ask(kim)) == (settings.PREFSITE_LLM, "HELLO")
