"""Prefsite's own export, and its memory pack."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from profiles.behaviour.habits import Habit
from profiles.errors import Invalid
from profiles.transfer.document import Export, Memory, Pack
from profiles.transfer.faults import at
from profiles.transfer.items import ForeignMemory, Item, Lineage, Records, Remarks, Topics

NAME = "prefsite"
NOTES_AN_ITEM = 200
LATEST_BALLOT = 2**34


def recognises(record: dict[str, Any]) -> bool:
    return record.get("format") in ("prefsite", "prefsite-pack")


def read(record: dict[str, Any]) -> list[Item]:
    """All or nothing, since its parts refer to each other, and its settings may withhold its memories."""
    return list(_items(record))


def _items(record: dict[str, Any]) -> Iterator[Item]:
    if record.get("version") != 1:
        raise Invalid("version", _("This server reads only version 1. A later one needs a newer Prefsite."))
    document = (Pack if record.get("format") == "prefsite-pack" else Export).model_validate(record)
    for number, each in enumerate(document.memories):
        with at(f"memories[{number}]"):
            each.check()
    if isinstance(document, Pack):
        for number, each in enumerate(document.memories):
            note = ForeignMemory(
                each.text, section=each.section, setting=each.setting, rule=each.rule, is_suggestion=True
            )
            yield replace(note, place=f"memories[{number}]")
        return
    despite = tuple(document.settings.privacy.never_remember if document.settings else ())
    revisions = {memory.id: memory.revision for memory in document.memories}
    yield from (replace(lineage, held_despite=despite) for lineage in _lineages(document.memories))
    if document.conversations:
        yield Topics(document.conversations)
    for start in range(0, len(document.notes), NOTES_AN_ITEM):
        notes = document.notes[start : start + NOTES_AN_ITEM]
        yield Remarks(notes, {each: revisions.get(each, 1) for note in notes for each in note.beside}, despite)
    # After those, so that a pause on learning does not keep out the memories that came with it.
    if document.settings:
        with at("settings"):
            document.settings.check()
        yield document.settings
    rest = document.requests, document.transcripts, document.events, document.habits, document.votes, document.questions
    if not all(map(_is_sound, document.habits)):
        raise Invalid("habits", _("A habit needs ballots, and a sign and a total for each of their values."))
    if any(rest):
        yield Records(*rest, revisions)


def _is_sound(habit: Habit) -> bool:
    values, signs = {ballot.value for ballot in habit.ballots}, habit.signs.items()
    are_dated = all(0 <= ballot.timestamp <= LATEST_BALLOT for ballot in habit.ballots)
    are_signs = all(sign.value == value and "/" in sign.key for value, sign in signs)
    return bool(values) and values == {*habit.signs} == {*habit.totals} and are_dated and are_signs


def _lineages(memories: list[Memory]) -> list[Lineage]:
    ids = {memory.id for memory in memories}
    predecessors: dict[UUID | None, list[Memory]] = defaultdict(list)
    for memory in memories:
        predecessors[memory.consolidated_to if memory.consolidated_to in ids else None].append(memory)
    lineages, siblings = [], frozenset((memory.id, memory.revision) for memory in memories)
    for latest in predecessors.pop(None, []):
        found = [latest]
        for memory in found:  # which grows as it is walked
            found += predecessors.pop(memory.id, [])
        lineages.append(Lineage(latest, found[1:], siblings))
    if predecessors or len(ids) < len(memories):
        raise Invalid("memories", _("Two memories have one id, or take each other's place."))
    return lineages
