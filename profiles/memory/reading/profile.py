"""The profile: a view of the active memories, by section."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from itertools import zip_longest
from typing import Any

from profiles.access.reach import Access
from profiles.index.opened import OpenMemory
from profiles.language.labels import Section
from profiles.memory.privacy.gate import Told
from profiles.memory.reading.conversations import PastConversation, conversations_of, in_focus, recent_focus
from profiles.memory.reading.memories import memories_of
from profiles.memory.reading.precedence import by_precedence
from profiles.memory.reading.summaries import STOPS, entries
from profiles.memory.writing.lines import RECENT
from profiles.models import Status

IDENTITY = ("name", "job", "industry", "home")
SKILL_SECTIONS = (Section.SKILL, Section.TECH, Section.BASIC)
ENTRIES_A_SECTION = 3
LONGEST_ENTRY = 300
CONVERSATIONS_SHOWN = 20


@dataclass(frozen=True)
class History:
    conversations: list[PastConversation]
    current_project: str | None


@dataclass(frozen=True)
class Overview:
    basic_info: dict[str, Any]
    tech_preferences: dict[str, Any]
    interaction_preferences: dict[str, Any]
    knowledge_level: dict[str, str]
    interests: list[str]
    history_summary: History
    recent_focus: list[str]
    summary: str
    last_updated: datetime | None
    told: list[Told]
    """All that it draws on."""


def overview_of(access: Access) -> Overview:
    memories = memories_of(access, statuses=[Status.ACTIVE])
    past = conversations_of(access, latest=RECENT)
    notes = [note for each in past for note in each.notes]
    sections = _by_section(memories)
    projects = sorted(sections[Section.PROJECT], key=lambda memory: memory.said_at)
    own = [each for section in SKILL_SECTIONS for each in sections[section]]
    skills = filter(None, (memory.content.reading.skill for memory in sorted(own, key=lambda memory: memory.said_at)))
    return Overview(
        basic_info=_identity(sections[Section.BASIC]) | _keys_and_notes(sections[Section.BASIC]),
        tech_preferences=_keys_and_notes(sections[Section.TECH]),
        interaction_preferences=_keys_and_notes(sections[Section.STYLE]),
        knowledge_level=dict(skills),
        interests=[entry.text for entry in entries(sections[Section.INTEREST])],
        history_summary=History(past[:CONVERSATIONS_SHOWN], projects[-1].text if projects else None),
        recent_focus=recent_focus(notes),
        summary=summary_of(memories)[0],
        last_updated=max((memory.updated_at for memory in memories), default=None),
        told=[
            *memories,
            *(each.title for each in past[:CONVERSATIONS_SHOWN]),
            *(holders[-1] for holders in in_focus(notes).values()),
        ],
    )


def summary_of(memories: list[OpenMemory]) -> tuple[str, list[OpenMemory]]:
    """A few lines for a system prompt, and the memories in them.

    It goes with every request, so it has no scene's memories and no sensitive ones.
    """
    general = [each for each in memories if not (each.content.scenes or each.content.sensitive or each.content.rule)]
    sections = _by_section(general)
    chosen = [
        entry
        for section in Section
        for entry in entries(sections[section])[:ENTRIES_A_SECTION]
        if len(entry.text) <= LONGEST_ENTRY
    ]
    return "; ".join(entry.text.rstrip(STOPS) for entry in chosen), [
        memory for entry in chosen for memory in entry.memories
    ]


def in_brief(memories: Iterable[OpenMemory]) -> list[OpenMemory]:
    """The sections take turns, so that however early the list is cut, each has its most important."""
    sections = _by_section(list(memories))
    return [memory for row in zip_longest(*(sections[section] for section in Section)) for memory in row if memory]


def _by_section(memories: list[OpenMemory]) -> dict[Section, list[OpenMemory]]:
    sections = defaultdict(list)
    for memory in sorted(by_precedence(memories), key=lambda memory: memory.content.attribute not in IDENTITY):
        sections[memory.content.section].append(memory)
    return sections


def _identity(memories: list[OpenMemory]) -> dict[str, str | None]:
    found: dict[str, str | None] = dict.fromkeys(IDENTITY)
    for reading in [memory.content.reading for memory in reversed(memories) if memory.claim.holds_of_self]:
        value = (
            reading.value.removeprefix("the ").removesuffix(" industry")
            if reading.attribute == "industry"
            else reading.value
        )
        given = {reading.attribute: value} | ({"job": reading.of} if reading.attribute == "employer" else {})
        found |= {name: value for name, value in given.items() if value and name in IDENTITY}
    return found


def _keys_and_notes(memories: list[OpenMemory]) -> dict[str, Any]:
    keyed = [memory for memory in reversed(memories) if memory.content.setting and not memory.content.scenes]
    values = {memory.content.setting.key: memory.content.setting.value for memory in keyed if memory.content.setting}
    return values | {"notes": [entry.text for entry in entries([memory for memory in memories if memory not in keyed])]}
