"""Find the items in a file, whose format is recognised from its content."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from django.utils.translation import gettext as _

from profiles.transfer.archives import Opener
from profiles.transfer.faults import BrokenFile, UnknownFormat, at
from profiles.transfer.formats import Format, aster, chatgpt, claude, mcp_memory, mem0, pasted, prefsite, profile, rule
from profiles.transfer.items import EndOfPage, ForeignMemory, Found, Instructions, Item, attempt, placed
from profiles.transfer.omissions import Omission, Omissions
from profiles.transfer.records import records
from profiles.transfer.unpacking import decoded, members

FORMATS: tuple[Format, ...] = (prefsite, chatgpt, claude, mem0, aster, mcp_memory, rule, profile)
# A pasted list may open with a bracket too, around a date.
JSON = re.compile(r'\s*(?:\{|\[(?!\d{4}-\d\d|(?!null\b)[^\W\d]|[^\[\]{"\n]{1,40}\][^\w\n]*\w))')
MOST_STRANGERS = 100
"""How many records in no known format may come before the first that is in one."""


def items_in(opener: Opener, omissions: Omissions | None = None) -> Iterator[tuple[str, Item]]:
    """Each with the name of its format. What is left out is added to `omissions`.

    A bad item is left out. A file that is broken as a whole is refused, and so is one with only bad items.
    """
    omissions, has_items = omissions or Omissions(), False
    for name, found in _with_newest_instructions(_found_in(opener, omissions)):
        if isinstance(found, Omission):
            omissions.add(found)
        elif isinstance(found, EndOfPage):
            omissions.has_next_page = found.has_next
        elif not isinstance(found, Instructions):
            has_items = True
            yield name, found
    if not has_items and (omissions.first_fault or not omissions.count):
        raise omissions.first_fault or BrokenFile(_("The file holds nothing to import."))


def _found_in(opener: Opener, omissions: Omissions) -> Iterator[tuple[str, Found]]:
    strangers, is_known = [], False
    for member, chunks in members(opener, omissions):
        try:
            with at(member):
                yield from ((name, placed(member, found)) for name, found in _found_in_text(decoded(chunks)))
            is_known = True
        except UnknownFormat:  # another member of the ZIP may be the one
            strangers.append(member)
    if not is_known:
        raise omissions.first_fault or UnknownFormat
    for member in strangers:
        omissions.add(Omission(_("This is in no format that can be imported."), member))


def _found_in_text(pieces: Iterator[str]) -> Iterator[tuple[str, Found]]:
    head = ""
    while len(head.lstrip()) < 100 and len(head) < 2**20 and (piece := next(pieces, None)) is not None:
        head += piece
    if not head.strip():
        raise BrokenFile(_("The file is empty."))
    text = chain([head], pieces)
    if JSON.match(head):
        yield from _found_in_json(records(text))
    else:
        yield from ((pasted.NAME, found) for found in pasted.read(text))


def _found_in_json(found: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, Found]]:
    """The first record that is recognised decides the format, and one that does not fit it is a bad item."""
    chosen, strangers = None, list[Omission]()
    for place, record in found:
        if chosen := chosen or _format_of(record):
            yield from ((chosen.NAME, each) for each in attempt(place, _read, chosen, record))
        elif len(strangers) < MOST_STRANGERS:
            strangers.append(Omission(_("This is in no format that can be imported."), place, is_fault=True))
        else:
            break
    if chosen:
        yield from ((chosen.NAME, each) for each in strangers)
    elif strangers:
        raise UnknownFormat


def _format_of(record: Any) -> Format | None:
    return next((each for each in FORMATS if isinstance(record, dict) and each.recognises(record)), None)


def _read(format: Format, record: Any) -> Iterable[Found]:
    if not isinstance(record, dict):
        raise BrokenFile(_("Must be a JSON object."))
    return format.read(record)


def _with_newest_instructions(found: Iterable[tuple[str, Found]]) -> Iterator[tuple[str, Found]]:
    """Conversations come in any order and in several files, so the instructions in force are known only at the end."""
    versions: dict[tuple[str, ...], Instructions] = {}
    for name, each in found:
        if isinstance(each, Instructions):
            versions[each.texts] = max(versions.get(each.texts, each), each, key=_recency)
        else:
            yield name, each
    if not versions:
        return
    newest, *older = sorted(versions.values(), key=_recency, reverse=True)
    for text in newest.texts:
        yield from ((chatgpt.NAME, each) for each in attempt(newest.place, _instruction, text, newest, words=text))
    for each in older:
        replaced = " ".join(text for text in each.texts if text not in newest.texts)
        if replaced:
            yield chatgpt.NAME, Omission(_("Newer custom instructions took the place of these."), each.place, replaced)


def _recency(instructions: Instructions) -> float:
    return instructions.at.timestamp() if instructions.at else 0


def _instruction(text: str, instructions: Instructions) -> list[ForeignMemory]:
    return [ForeignMemory(text, held_at=instructions.at)]
