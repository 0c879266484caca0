"""The options that OpenAI-compatible servers disagree on, and what to send instead of one that is refused."""

import re
from dataclasses import dataclass, replace
from typing import Any

from django.conf import settings

from profiles.llm.interface import Schema

# Both at first: Ollama ignores the newer name without a word, while OpenAI says that it refuses the two together.
CAPS = (("max_completion_tokens", "max_tokens"), ("max_completion_tokens",), ("max_tokens",))
FORMATS = ("json_schema", "json_object", "")

NAMES_CAP = re.compile(r"max_(?:completion_)?tokens")
NAMES_FORMAT = re.compile(r"response.format|json.(?:schema|object|mode)|structured.output|grammar", re.IGNORECASE)
NAMES_EFFORT = re.compile(r"reasoning.?effort|think value|support thinking", re.IGNORECASE)


@dataclass(frozen=True)
class Dialect:
    cap: int = 0
    """Its place in CAPS."""
    format: int = 0
    """Its place in FORMATS."""
    takes_effort: bool = True

    def options(self, schema: Schema | None) -> dict[str, Any]:
        options: dict[str, Any] = dict.fromkeys(CAPS[self.cap], settings.PREFSITE_LLM_MAX_TOKENS)
        if settings.PREFSITE_LLM_EFFORT and self.takes_effort:
            options["reasoning_effort"] = settings.PREFSITE_LLM_EFFORT
        if schema and (kind := FORMATS[self.format]):
            details = {kind: {"name": "answer", "strict": True, "schema": schema}} if kind == "json_schema" else {}
            options["response_format"] = {"type": kind, **details}
        return options

    def after(self, complaint: str, schema: Schema | None) -> "Dialect | None":
        """The one to try next. None if the server's complaint names no option that can be changed."""
        sent = self.options(schema)
        if NAMES_CAP.search(complaint) and self.cap + 1 < len(CAPS):
            return replace(self, cap=self.cap + 1)
        if NAMES_FORMAT.search(complaint) and "response_format" in sent:
            return replace(self, format=self.format + 1)
        if NAMES_EFFORT.search(complaint) and "reasoning_effort" in sent:
            return replace(self, takes_effort=False)
        return None
