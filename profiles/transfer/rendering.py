"""An export for reading: as Markdown, or as CSV for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from profiles.access.reach import Access
from profiles.index.opened import CURRENT
from profiles.language.labels import Section
from profiles.language.text import plain
from profiles.memory.names import SECTIONS
from profiles.models import Rank
from profiles.transfer.document import Memory
from profiles.transfer.export import export

COLUMNS = (
    *("id", "kind", "status", "text", "section", "category", "key", "value", "source", "confidence", "strength"),
    *("scenes", "pinned", "sensitive", "said_at", "evidence"),
)
MARKUP = re.compile(r"[\\`*_\[\]<>#|~&!$]|^[-+=]|(?<=\d)[.)](?= |$)")
FORMULA = re.compile(r"\s*[=+\-@]|[\t\r\n]")
# Where the separator is a semicolon or a tab, a spreadsheet may start a new cell in the middle of one of ours.
INNER_FORMULA = re.compile(r'(?<=[;\t\r\n])(?=[ "]*[=+\-@])')


def export_markdown(access: Access) -> bytes:
    document = export(access)
    # The comment also keeps this file from being imported as a list of memories.
    note, heading = _("For reading. To import, use the JSON export."), _("What is remembered")
    lines = [f"<!-- {note} -->", "", f"# {heading}"]
    current = [memory for memory in document.memories if memory.status in CURRENT]
    groups = {str(SECTIONS[section]): [each for each in current if each.section == section] for section in Section}
    groups[_("History")] = [memory for memory in document.memories if memory.status not in CURRENT]
    blocks = {title: [line for memory in memories for line in _entry(memory)] for title, memories in groups.items()}
    blocks[_("Conversations")] = [f"- {line.at:%Y-%m-%d}: {_escaped(line.text)}" for line in document.conversations]
    speakers = {"user": "", "assistant": " (" + _("the assistant") + ")"}
    blocks[_("Notes")] = [f"- {note.said_on}{speakers[note.speaker]}: {_escaped(note.text)}" for note in document.notes]
    for title, block in blocks.items():
        lines += ["", f"## {title}", "", *block] if block else []
    return "\n".join([*lines, ""]).encode()


def export_csv(access: Access) -> bytes:
    """With a byte-order mark, without which Excel misreads Chinese."""
    sheet = io.StringIO()
    writer = csv.DictWriter(sheet, COLUMNS, quoting=csv.QUOTE_ALL)
    writer.writeheader()
    for memory in export(access).memories:
        row = memory.model_dump(mode="json", include=set(COLUMNS))
        row |= {"scenes": ", ".join(memory.scenes), "evidence": " | ".join(each.quote for each in memory.evidence)}
        writer.writerow({name: _inert(cell) if isinstance(cell, str) else cell for name, cell in row.items()})
    return sheet.getvalue().encode("utf-8-sig")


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
