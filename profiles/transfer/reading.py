"""Find the items in a file, whose format is recognised from its content."""

import re
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from itertools import chain
from typing import Any

from django.utils.translation import gettext as _

from profiles.transfer.faults import BrokenFile, UnknownFormat, at
from profiles.transfer.formats import Format, aster, chatgpt, claude, mcp_memory, mem0, pasted, prefsite, profile, rule
from profiles.transfer.items import Item
from profiles.transfer.records import records
from profiles.transfer.unpacking import Opener, decoded, members

FORMATS: tuple[Format, ...] = (prefsite, chatgpt, claude, mem0, aster, mcp_memory, rule, profile)
# A pasted list may open with a bracket too, around a date.
JSON = re.compile(r"\s*(?:\{|\[(?!\d{4}-\d\d|[^\W\d]))")


def items_in(opener: Opener) -> Iterator[tuple[str, Item]]:
    """Each with the name of its format."""
    is_known = False
    for name, chunks in members(opener):
        try:
            with at(name) if name else nullcontext():
                yield from _items(decoded(chunks))
        except UnknownFormat:
            continue  # another member of the ZIP may be the one
        is_known = True
    if not is_known:
        raise UnknownFormat


def _items(pieces: Iterator[str]) -> Iterator[tuple[str, Item]]:
    head = ""
    while len(head.lstrip()) < 20 and len(head) < 2**20 and (piece := next(pieces, "")):
        head += piece
    if not head.strip():
        raise BrokenFile(_("The file is empty."))
    text = chain([head], pieces)
    if JSON.match(head):
        yield from _json_items(records(text))
    else:
        yield from ((pasted.NAME, note) for note in pasted.read(text))


def _json_items(found: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, Item]]:
    """The first record decides the format, so that a later one which does not fit is a fault and not a gap."""
    chosen = None
    for place, record in found:
        chosen = chosen or _format_of(record)
        with at(place):
            if not isinstance(record, dict):
                raise BrokenFile(_("Must be a JSON object."))
            yield from ((chosen.NAME, item) for item in chosen.read(record))


def _format_of(record: Any) -> Format:
    for each in FORMATS:
        if isinstance(record, dict) and each.recognises(record):
            return each
    raise UnknownFormat
