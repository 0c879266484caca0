"""Prefsite's own export, and its memory pack."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from profiles.errors import Invalid
from profiles.transfer.document import Export, Memory, Pack
from profiles.transfer.faults import at
from profiles.transfer.items import Item, Lineage, Note, Topics

NAME = "prefsite"


def recognises(record: dict[str, Any]) -> bool:
    return record.get("format") in ("prefsite", "prefsite-pack")


def read(record: dict[str, Any]) -> Iterator[Item]:
    if record.get("version") != 1:
        raise Invalid("version", _("This server reads only version 1. A later one needs a newer Prefsite."))
    document = (Pack if record.get("format") == "prefsite-pack" else Export).model_validate(record)
    for number, each in enumerate(document.memories):
        with at(f"memories[{number}]"):
            each.check()
    if isinstance(document, Pack):
        for each in document.memories:
            yield Note(each.text, section=each.section, setting=each.setting, rule=each.rule, is_suggestion=True)
        return
    yield from _lineages(document.memories)
    if document.conversations:
        yield Topics(document.conversations)
    # Last, so that a pause on learning does not keep out the memories that came with it.
    if document.settings:
        with at("settings"):
            document.settings.check()
        yield document.settings


def _lineages(memories: list[Memory]) -> list[Lineage]:
    ids = {memory.id for memory in memories}
    predecessors: dict[UUID | None, list[Memory]] = defaultdict(list)
    for memory in memories:
        predecessors[memory.consolidated_to if memory.consolidated_to in ids else None].append(memory)
    lineages, siblings = [], frozenset((memory.id, memory.revision) for memory in predecessors[None])
    for latest in predecessors.pop(None):
        found = [latest]
        for memory in found:  # which grows as it is walked
            found += predecessors.pop(memory.id, [])
        lineages.append(Lineage(latest, found[1:], siblings))
    if predecessors or len(ids) < len(memories):
        raise Invalid("memories", _("Two memories have one id, or take each other's place."))
    return lineages
