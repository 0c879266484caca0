"""An export for reading: as Markdown, or as CSV for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from django.utils import translation
from django.utils.translation import gettext as _

from profiles.access.reach import Access
from profiles.index.opened import CURRENT
from profiles.language.labels import Section
from profiles.language.text import plain
from profiles.memory.reading.names import SECTIONS
from profiles.models import Rank, Status
from profiles.transfer.document import Memory
from profiles.transfer.export import Contents, in_chunks

COLUMNS = (
    *("id", "kind", "status", "text", "section", "category", "key", "value", "source", "confidence", "strength"),
    *("scenes", "pinned", "sensitive", "said_at", "evidence"),
)
MARKUP = re.compile(r"[\\`*_\[\]<>#|~&!$]|^[-+=]|(?<=\d)[.)](?= |$)")
FORMULA = re.compile(r"\s*[=+\-@]|[\t\r\n]")
# Where the separator is a semicolon or a tab, a spreadsheet may start a new cell in the middle of one of ours.
INNER_FORMULA = re.compile(r'(?<=[;\t\r\n])(?=[ "]*[=+\-@])')


def stream_markdown(access: Access) -> Iterator[bytes]:
    contents = Contents(access, order=lambda memory: _place(memory.status_now, memory.content.section))
    return in_chunks(_markdown(contents, translation.get_language()))


def stream_csv(access: Access) -> Iterator[bytes]:
    return in_chunks(_csv(Contents(access)))


def _markdown(contents: Contents, language: str | None) -> Iterator[str]:
    """It is written after the view has returned, and so is told the language."""
    with translation.override(language):
        # The comment also keeps this file from being imported as a list of memories.
        note, heading = _("For reading. To import, use the JSON export."), _("What is remembered")
        yield f"<!-- {note} -->\n\n# {heading}\n"
        titles = [*(str(SECTIONS[section]) for section in Section), _("History")]
        for place, memories in groupby(contents.memories(), lambda memory: _place(memory.status, memory.section)):
            yield from _block(titles[place], (line for memory in memories for line in _entry(memory)))
        lines = (f"- {line.at:%Y-%m-%d}: {_escaped(line.text)}" for line in contents.conversations())
        yield from _block(_("Conversations"), lines)
        speakers = {"user": "", "assistant": " (" + _("the assistant") + ")"}
        notes = (f"- {each.said_on}{speakers[each.speaker]}: {_escaped(each.text)}" for each in contents.notes())
        yield from _block(_("Notes"), notes)


def _place(status: Status, section: Section) -> int:
    """History comes after all the sections."""
    return list(Section).index(section) if status in CURRENT else len(Section)


def _block(title: str, lines: Iterable[str]) -> Iterator[str]:
    for number, line in enumerate(lines):
        yield f"{line}\n" if number else f"\n## {title}\n\n{line}\n"


def _csv(contents: Contents) -> Iterator[str]:
    """With a byte-order mark, without which Excel misreads Chinese."""
    yield "\ufeff" + _row(COLUMNS)
    for memory in contents.memories():
        row = memory.model_dump(mode="json", include=set(COLUMNS))
        row |= {"scenes": ", ".join(memory.scenes), "evidence": " | ".join(each.quote for each in memory.evidence)}
        yield _row(_inert(cell) if isinstance(cell, str) else cell for cell in map(row.get, COLUMNS))


def _row(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, quoting=csv.QUOTE_ALL).writerow(cells)
    return line.getvalue()


def _entry(memory: Memory) -> Iterator[str]:
    facts = [str(memory.status.label), f"{memory.confidence:.0%}", *memory.scenes]
    yield f"- {_escaped(memory.text)} ({_escaped(', '.join(facts))})"
    is_habit = memory.rank == Rank.INFERRED and "pattern" in memory.metadata
    for each in memory.evidence:
        source = _("Inferred from what you do") if is_habit else str(each.source.label)
        origin = ", ".join(filter(None, [f"{each.said_at:%Y-%m-%d}", source, each.agent]))
        yield f"  - {_escaped(origin)}: “{_escaped(each.quote)}”"


def _escaped(text: str) -> str:
    return MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _inert(cell: str) -> str:
    cell = INNER_FORMULA.sub("'", cell)
    return f"'{cell}" if FORMULA.match(plain(cell)) else cell
