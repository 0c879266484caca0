"""A memory pack: preferences to hand to another assistant or a colleague, with nothing that says whose they are."""

import re
import tomllib
from collections.abc import Collection
from functools import cache
from pathlib import Path
from uuid import UUID

from profiles.access.reach import Access
from profiles.index.opened import OpenMemory, Sharing
from profiles.language.keys import KNOWN_KEYS
from profiles.language.labels import Section
from profiles.language.secrets import MARKER
from profiles.language.terms import keywords, terms
from profiles.language.text import HAN, plain
from profiles.memory.privacy.gate import disclose_read
from profiles.memory.reading.memories import memories_of
from profiles.models import Disclosure, Scope, Status
from profiles.transfer.document import Pack, Saying

USUAL_SECTIONS = (Section.TECH, Section.STYLE, Section.SKILL)
IDENTIFYING = ("name", "nickname", "birth", "origin", "home", "employer", "phone", "email")
PRIVATE_TOPICS = frozenset(["people", "place"])
CONTACT = re.compile(r"@\w|://|\bwww\.|\w\.(?:com|org|net|edu|gov|io|cn|[a-z]{2,}/)\b|(?:\d[ ().-]{0,2}){5}")
WORD = re.compile(r"[^\W\d_\u3400-\u9fff]+")
NAME_TAGS = ("nr", "ns", "nt")
"""jieba's, for people, places and organisations."""
HARMLESS = frozenset(
    " ".join(tomllib.loads(Path(__file__).with_name("harmless.toml").read_text("utf-8")).values()).split()
)


def pack_preview(access: Access, *, sections: Collection[Section] = USUAL_SECTIONS) -> list[OpenMemory]:
    """The memories that a pack may hold. In doubt one is left out; `packed` gives the words that would go."""
    access.require(Scope.EXPORT)
    memories = memories_of(access)[::-1]
    identifying = {term for memory in memories if memory.claim.attribute in IDENTIFYING for term in memory.claim.value}
    return [
        memory
        for memory in memories
        if memory.status_now == Status.ACTIVE and memory.content.section in sections and _may_go(memory, identifying)
    ]


def export_pack(
    access: Access, *, sections: Collection[Section] = USUAL_SECTIONS, ticked: Collection[UUID] | None = None
) -> bytes:
    """With no ticks, only what is surely harmless."""
    offered = pack_preview(access, sections=sections)
    memories = [memory for memory in offered if (is_harmless(memory) if ticked is None else memory.id in ticked)]
    disclose_read(access, memories, Disclosure.Route.EXPORT)
    pack = Pack(format="prefsite-pack", version=1, memories=[*map(packed, memories)])
    return pack.model_dump_json(indent=1, exclude_defaults=True).encode()


def is_harmless(memory: OpenMemory) -> bool:
    """A known key, or words that are all known to say nothing of a person's life."""
    content = memory.content
    if content.setting and content.setting.name in KNOWN_KEYS:
        return True
    rule = content.rule
    said = " ".join(
        [packed(memory).text, *([rule.instruction, rule.topic, *map(str, rule.params.values())] if rule else [])]
    )
    return (
        not (rule and rule.is_taboo) and {word for word in keywords(said) if not word.isdigit()} <= _harmless_keywords()
    )


@cache
def _harmless_keywords() -> frozenset[str]:
    return keywords(" ".join(HARMLESS))


def packed(memory: OpenMemory) -> Saying:
    """A keyed preference goes as its key and value, without the words in which it was said."""
    setting = memory.content.setting
    return Saying.model_construct(**Saying.parts_of(memory.saying(text=setting.text) if setting else memory))


def _may_go(memory: OpenMemory, identifying: set[str]) -> bool:
    content, claim = memory.content, memory.claim
    if content.sensitive or content.sharing == Sharing.NONE or claim.subject:
        return False
    if content.setting and content.setting.name in KNOWN_KEYS:
        return True
    if claim.attribute in IDENTIFYING or content.topics & PRIVATE_TOPICS:
        return False
    said = [packed(memory).text]
    said += [content.rule.instruction, content.rule.topic, str(content.rule.params)] if content.rule else []
    text = plain(" ".join(said))
    return not (MARKER in text or CONTACT.search(text) or identifying & set(terms(text.lower())) or _names(text))


def _names(text: str) -> bool:
    """Any word with a capital is taken for a name, unless it is known not to be one."""
    if any(not word.islower() and word.lower() not in HARMLESS for word in WORD.findall(text)):
        return True
    if not HAN.search(text):
        return False
    import rjieba  # its dictionary is large, and English never needs it

    return any(tag.startswith(NAME_TAGS) and word not in HARMLESS for word, tag in rjieba.tag(text))
