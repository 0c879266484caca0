"""Claude's data export. Its shape is known only from outside, so what is unknown in it is passed over."""

from collections.abc import Iterator
from typing import Any

from profiles.transfer.fields import LocalMoment, Part, Record, text_of
from profiles.transfer.items import Chat, Said, persons_turns

NAME = "claude"
ROLES = {"human": "user", "assistant": "assistant"}


class Message(Record):
    sender: str | None = None
    text: str | None = None
    content: list[Part] | None = None
    created_at: LocalMoment | None = None


class Conversation(Record):
    uuid: str | None = None
    name: str | None = None
    created_at: LocalMoment | None = None
    chat_messages: list[Message]


def recognises(record: dict[str, Any]) -> bool:
    return "chat_messages" in record


def read(record: dict[str, Any]) -> Iterator[Chat]:
    found = Conversation.model_validate(record)
    turns = persons_turns(
        (ROLES[message.sender], Said(_spoken(message), message.created_at or found.created_at))
        for message in found.chat_messages
        if message.sender in ROLES
    )
    if turns:
        yield Chat(found.uuid or "", found.name or "", turns)


def _spoken(message: Message) -> str:
    """The assistant's `text` may also hold its thinking and its calls to tools, which its parts tell apart."""
    if message.sender == "assistant" and message.content:
        return text_of(message.content)
    return message.text or text_of(message.content)
