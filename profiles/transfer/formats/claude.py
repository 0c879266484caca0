"""Claude's data export. Its shape is known only from outside, so what is unknown in it is passed over."""

from collections.abc import Iterator
from typing import Any

from profiles.transfer.fields import Moment, Part, Record, text_of
from profiles.transfer.items import Chat, Said

NAME = "claude"


class Message(Record):
    sender: str | None = None
    text: str | None = None
    content: list[Part] | None = None
    created_at: Moment | None = None


class Conversation(Record):
    uuid: str | None = None
    name: str | None = None
    created_at: Moment | None = None
    chat_messages: list[Message]


def recognises(record: dict[str, Any]) -> bool:
    return "chat_messages" in record


def read(record: dict[str, Any]) -> Iterator[Chat]:
    found = Conversation.model_validate(record)
    turns = [
        Said(message.text or text_of(message.content), message.created_at or found.created_at)
        for message in found.chat_messages
        if message.sender == "human"
    ]
    if turns:
        yield Chat(found.uuid or "", found.name or "", turns)
