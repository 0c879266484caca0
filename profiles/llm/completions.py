"""Find a model's answer among its reasoning."""

import json
import re
from contextlib import suppress
from typing import Any

from profiles.llm.interface import Check, Dropped

THINKING = re.compile(r"<(think|thinking)>.*?(?:</\1>|\Z)", re.DOTALL)
END_OF_THINKING = re.compile(r"</think(?:ing)?>")


def content_of(choice: dict[str, Any], *, expects_json: bool) -> str:
    message, finish = choice["message"], choice.get("finish_reason")
    if finish == "length":
        raise Dropped(Check.CUT_OFF)
    if finish == "content_filter" or message.get("refusal"):
        raise Dropped(Check.REFUSED)
    content = message.get("content") or ""
    if isinstance(content, list):
        content = "".join(part["text"] for part in content if part["type"] == "text")
    reasoning = message.get("reasoning_content") or message.get("reasoning")
    if content.strip() or not reasoning:
        return str(content)
    # A model that is held to a schema never closes its thinking, so some servers take its answer for reasoning.
    if expects_json and json_object(reasoning) is not None:
        return str(reasoning)
    raise Dropped(Check.CUT_OFF)


def without_thinking(content: str) -> str:
    if json_object(content) is not None:  # a tag in it is only quoted
        return content.strip()
    # Some chat templates put the opening tag in the prompt.
    if answer := END_OF_THINKING.split(THINKING.sub("", content))[-1].strip():
        return answer
    raise Dropped(Check.CUT_OFF if content.strip() else Check.REFUSED)


def json_object(text: str) -> dict[str, Any] | None:
    with suppress(ValueError, RecursionError):
        if isinstance(found := json.loads(text), dict):
            return found
    return None
