"""What the index needs to know of a memory. It is sealed with the memory, so that loading works nothing out."""

import zlib
from functools import cache
from typing import NamedTuple

from profiles.index.opened import Content
from profiles.language.heads import ENCODERS
from profiles.language.patterns import tables

PINNED, ANSWERS, RULES, IN_SCENES, NAMED = "@pinned", "@answers", "@rules", "@scenes", "@named"
FORMAT = 1
"""Raise it when the code behind a card changes, that of `keywords` included. Cards of another are not read."""


class Card(NamedTuple):
    """Lists are joined by spaces, since one string is read much sooner than several."""

    keywords: str
    topics: str
    attribute: str | None
    groups: str
    is_constraint: bool
    is_vital: bool
    sensitive: bool
    audience: str
    """Equal for two memories if consent can find no difference in their content."""


def card_of(content: Content) -> Card:
    subject = content.sealed_reading and content.sealed_reading.subject
    groups = {
        PINNED: content.pinned,
        ANSWERS: "answers" in content.topics,
        RULES: content.rule,
        IN_SCENES: content.scenes,
        NAMED: content.chosen_subject or (subject and subject.name and subject.role),
    }
    audience = [content.section, content.sharing, sorted(content.scenes), content.awaits_answer, content.was_hidden]
    audience += [content.kinds, sorted(content.heard_by)] if content.sensitive else []
    return Card(
        keywords=" ".join(sorted(content.keywords)),
        topics=" ".join(sorted(content.topics)),
        attribute=content.attribute,
        groups=" ".join(name for name, is_in in groups.items() if is_in),
        is_constraint=content.is_constraint,
        is_vital=content.is_vital,
        sensitive=content.sensitive,
        audience=" ".join(map(str, audience)),
    )


@cache
def edition() -> int:
    """Changes with the word lists and the encoders too."""
    return zlib.crc32(repr((FORMAT, ENCODERS, tables("claims"))).encode())
