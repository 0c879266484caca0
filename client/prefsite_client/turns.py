"""What was said in a history. System prompts, tools' results and pictures teach nothing, so they are never sent."""

from collections.abc import Iterable, Mapping
from typing import Any

ROLES = {"user": "user", "assistant": "assistant", "human": "user", "ai": "assistant", "AIMessageChunk": "assistant"}
TEXT_PARTS = ("text", "input_text", "output_text")

Turn = dict[str, str]
"""`role`, `content` and perhaps `name`."""


def turns_in(messages: Iterable[object]) -> list[Turn]:
    """From OpenAI's chat messages or Responses items, or from LangChain's messages, as dicts or as objects."""
    turns = []
    for message in messages:
        role, text = ROLES.get(role_of(message)), _text_in(field_of(message, "content"))
        if role and text and not _is_made_by_langchain(message):
            name = field_of(message, "name")
            turns.append({"role": role, "content": text} | ({"name": name} if name else {}))
    return turns


def has_user(turns: list[Turn]) -> bool:
    return any(turn["role"] == "user" for turn in turns)


def role_of(message: object) -> str:
    return field_of(message, "role") or field_of(message, "type") or ""


def field_of(value: object, name: str) -> Any:
    return value.get(name) if isinstance(value, Mapping) else getattr(value, name, None)


def _text_in(content: Any) -> str:
    if isinstance(content, str):
        return content
    texts = (part if isinstance(part, str) else _text_of_part(part) for part in content or ())
    return "\n".join(filter(None, texts))


def _text_of_part(part: object) -> str | None:
    return field_of(part, "text") if field_of(part, "type") in TEXT_PARTS else None


def _is_made_by_langchain(message: object) -> bool:
    """Its summary of a long history has the role of the user, but a model wrote it."""
    return "lc_source" in (field_of(message, "additional_kwargs") or {})
