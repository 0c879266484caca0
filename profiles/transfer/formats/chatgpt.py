"""ChatGPT's data export. Its shape is known only from outside, so what is unknown in it is passed over."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from profiles.errors import Invalid
from profiles.transfer.fields import LocalMoment, Record
from profiles.transfer.formats.pasted import entries
from profiles.transfer.items import Chat, Note, Said, persons_turns

NAME = "chatgpt"
SPOKEN = ("text", "multimodal_text")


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
    mapping: dict[str, Node]


def recognises(record: dict[str, Any]) -> bool:
    return "mapping" in record or "current_node" in record


def read(record: dict[str, Any]) -> Iterator[Chat | Note]:
    found = Conversation.model_validate(record)
    spoken, said_at = [], found.create_time
    for message in _branch(found):
        said_at, content = message.create_time or said_at, message.content or Content()
        for instructions in filter(None, [content.user_profile, content.user_instructions]):
            # With no date, so that the copy in each conversation is the same item.
            yield from (Note(text) for _line, text in entries(_unwrapped(instructions).splitlines()))
        is_to_tool = message.author.role == "assistant" and message.recipient not in (None, "all")
        if content.content_type in SPOKEN and not is_to_tool:
            text = "\n".join(part for part in content.parts or () if isinstance(part, str))
            spoken.append((message.author.role or "", Said(text, said_at)))
    if turns := persons_turns(spoken):
        yield Chat(found.conversation_id or found.id or "", found.title or "", turns)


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
    """ChatGPT puts words of its own around the person's, which it fences."""
    _before, fence, rest = instructions.partition("```")
    return rest.rsplit("```", 1)[0] if fence else instructions
