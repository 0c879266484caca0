"""ChatGPT's data export. Its shape is known only from outside, so what is unknown in it is passed over."""

import re
from collections.abc import Iterator
from datetime import UTC
from typing import Any

from django.utils.translation import gettext as _

from profiles.errors import Invalid
from profiles.transfer.fields import LocalMoment, Record
from profiles.transfer.items import Chat, Found, Instructions, Said, persons_turns
from profiles.transfer.lists import as_shown, entries
from profiles.transfer.omissions import Omission

NAME = "chatgpt"
SPOKEN = ("text", "multimodal_text")
BOILERPLATE = re.compile(
    r"^(?:Follow the instructions below naturally\b.*|All the following instructions should guide your behavior\b.*"
    r"|Other Information:)",
    re.MULTILINE,
)


class Author(Record):
    role: str | None = None


class Content(Record):
    content_type: str | None = None
    parts: list[Any] | None = None
    user_profile: str | None = None
    user_instructions: str | None = None


class Message(Record):
    author: Author = Author()
    create_time: LocalMoment | None = None
    content: Content | None = None
    recipient: Any = None


class Node(Record):
    parent: str | None = None
    message: Message | None = None


class Conversation(Record):
    id: str | None = None
    conversation_id: str | None = None
    title: str | None = None
    create_time: LocalMoment | None = None
    current_node: str | None = None
    is_do_not_remember: bool | None = None
    mapping: dict[str, Node]


def recognises(record: dict[str, Any]) -> bool:
    return "mapping" in record or "current_node" in record


def read(record: dict[str, Any]) -> Iterator[Found]:
    found = Conversation.model_validate(record)
    if found.is_do_not_remember:
        yield Omission(_("This conversation is marked as not to be remembered."))
        return
    spoken, said_at = [], found.create_time
    for message in _branch(found):
        said_at, content = message.create_time or said_at, message.content or Content()
        if written := [_unwrapped(each) for each in (content.user_profile, content.user_instructions) if each]:
            texts = tuple(entry.text for each in written for entry in entries(each.splitlines()) if not entry.is_title)
            yield Instructions(texts, said_at and said_at.astimezone(UTC))
        is_to_tool = message.author.role == "assistant" and message.recipient not in (None, "all")
        if content.content_type in SPOKEN and not is_to_tool:
            text = "\n".join(words for words in map(_words, content.parts or ()) if isinstance(words, str))
            spoken.append((message.author.role or "", Said(text, said_at)))
    if turns := persons_turns(spoken):
        yield Chat(found.conversation_id or found.id or "", found.title or "", turns)


def _words(part: Any) -> Any:
    is_speech = isinstance(part, dict) and part.get("content_type") == "audio_transcription"
    return part.get("text") if is_speech else part


def _branch(found: Conversation) -> list[Message]:
    """The messages that lead to the current one. The others were edited away."""
    path: dict[str, Node] = {}
    name = found.current_node or next(reversed(found.mapping), None)
    if name and name not in found.mapping:
        raise Invalid("current_node", _("Names no message in this conversation."))
    while name and name in found.mapping:
        if name in path:
            raise Invalid("mapping", _("The messages' parents form a loop."))
        path[name] = found.mapping[name]
        name = path[name].parent
    return [node.message for node in reversed(path.values()) if node.message]


def _unwrapped(instructions: str) -> str:
    """ChatGPT puts words of its own around the person's, on both sides of a fence."""
    before, fence, rest = as_shown(instructions).partition("```")
    return BOILERPLATE.sub("", rest.rsplit("```", 1)[0] if fence else before)
