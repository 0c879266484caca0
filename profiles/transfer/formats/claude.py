"""Claude's data export. Its shape is known only from outside, so what is unknown in it is passed over."""

import re
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from profiles.errors import Invalid
from profiles.transfer.faults import BrokenFile
from profiles.transfer.fields import LocalMoment, Part, Record, text_of
from profiles.transfer.items import Chat, ForeignMemory, Found, Said, attempt, persons_turns
from profiles.transfer.lists import as_shown, entries

NAME = "claude"
ROLES = {"human": "user", "assistant": "assistant"}
WORTH_FETCHING = re.compile(r"(?:conversations|memories)-\d{1,5}\.zip")
# The sections that every memory has. They say nothing of what is under them.
SECTION = re.compile(
    r"^[*#_ ]+(?:(?:work|personal|earlier) context|top of mind|brief history|recent months|long-term background"
    r"|other instructions)[*_: ]*$",
    re.IGNORECASE | re.MULTILINE,
)
# Not after "Dr.", and not before a pronoun, which would be parted from what it stands for.
BETWEEN_SENTENCES = re.compile(
    r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b[A-Z][a-z]\.)(?<!Mrs\.)(?<!Prof\.) +(?=[A-Z])"
    r"(?!(?:He|She|It|They|His|Her|Its|Their|This|That|These|Both)\b)|(?<=。)(?![他她它这])"
)


class Message(Record):
    uuid: str | None = None
    parent_message_uuid: str | None = None
    sender: str | None = None
    text: str | None = None
    content: list[Part] | None = None
    created_at: LocalMoment | None = None


class Conversation(Record):
    uuid: str | None = None
    name: str | None = None
    created_at: LocalMoment | None = None
    current_leaf_message_uuid: str | None = None
    chat_messages: list[Message]


class Memories(Record):
    """What Claude wrote down about the person, in Markdown."""

    conversations_memory: str | None = None
    project_memories: dict[str, str | None] | None = None


def recognises(record: dict[str, Any]) -> bool:
    return "chat_messages" in record or _is_memories(record) or bool(_links_in(record))


def read(record: dict[str, Any]) -> Iterator[Found]:
    if "chat_messages" not in record and (links := _links_in(record)):
        names = [name for link in links if WORTH_FETCHING.fullmatch(name := str(link.get("filename")))]
        advice = _("This file only links to Claude's export. Open it, fetch %(files)s from its links, and import that.")
        raise BrokenFile(advice % {"files": ", ".join(names[:20]) or "conversations-000.zip"})
    if _is_memories(record):
        yield from _memories(Memories.model_validate(record))
        return
    found = Conversation.model_validate(record)
    turns = persons_turns(
        (ROLES[message.sender], Said(_spoken(message), message.created_at or found.created_at))
        for message in _branch(found)
        if message.sender in ROLES
    )
    if turns:
        yield Chat(found.uuid or "", found.name or "", turns)


def _is_memories(record: dict[str, Any]) -> bool:
    return "conversations_memory" in record or "project_memories" in record


def _links_in(record: dict[str, Any]) -> list[dict[str, Any]]:
    """A manifest's."""
    files = record.get("data_files")
    return [each for each in files if isinstance(each, dict)] if isinstance(files, list) else []


def _memories(found: Memories) -> Iterator[Found]:
    """A memory for each sentence, since one paragraph tells many things."""
    projects = {f"project_memories[{n}]": text for n, text in enumerate((found.project_memories or {}).values())}
    for place, text in ({"conversations_memory": found.conversations_memory} | projects).items():
        for entry in entries(SECTION.sub("# Memory", as_shown(text or "")).splitlines()):
            for sentence in () if entry.is_title else filter(str.strip, BETWEEN_SENTENCES.split(entry.words)):
                yield from attempt(place, lambda said: [ForeignMemory(said)], entry.headed(sentence), words=sentence)


def _branch(found: Conversation) -> list[Message]:
    """The messages that lead to the last one. The others were edited away."""
    messages, by_id = found.chat_messages, {message.uuid: message for message in found.chat_messages if message.uuid}
    replies = [message for message in messages if message.sender == "assistant"]
    # In a tree every reply has a parent. Older exports are plain lists.
    if not any(each.parent_message_uuid for each in messages) or any(
        each.parent_message_uuid not in by_id for each in replies
    ):
        return messages
    parents = {message.parent_message_uuid for message in messages}
    leaves = [message for message in reversed(messages) if message.uuid not in parents] or messages[-1:]
    last = max(leaves, key=lambda message: message.created_at.timestamp() if message.created_at else 0)
    path = [by_id.get(found.current_leaf_message_uuid or "", last)]
    while parent := by_id.get(path[-1].parent_message_uuid or ""):
        if len(path) == len(messages):
            raise Invalid("chat_messages", _("The messages' parents form a loop."))
        path.append(parent)
    return path[::-1]


def _spoken(message: Message) -> str:
    """The assistant's `text` may also hold its thinking and its calls to tools, which its parts tell apart."""
    if message.sender == "assistant" and message.content:
        return text_of(message.content)
    return message.text or text_of(message.content)
