"""Who knows what: agents against sections and kinds of sensitivity."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any
from uuid import UUID

from django import forms
from django.utils.translation import gettext as _

from profiles.access.reach import Access
from profiles.index.cache import index_of
from profiles.index.opened import OpenMemory
from profiles.language.labels import Section
from profiles.memory.privacy.consent import may_see
from profiles.memory.reading.names import KINDS, REACHES, SECTIONS
from profiles.models.details import Grant
from profiles.web.forms import PageForm


@dataclass(frozen=True)
class Row:
    label: str
    held: int
    cells: list[tuple[forms.BoundField, int]]
    """For each agent: its field, and how many of the row's memories it may be told."""


class GridForm(PageForm):
    """It knows what it showed, so that saving one cell sets no other."""

    def __init__(
        self, views: Mapping[UUID, Access], memories: list[OpenMemory], data: Mapping[str, Any] | None = None
    ) -> None:
        super().__init__(data)
        self._views, self._memories = views, memories
        for agent_id, view in views.items():
            for section in SECTIONS:
                self._add(agent_id, section, forms.BooleanField(initial=section not in view.grant.barred_sections))
            for kind in KINDS:
                self._add(agent_id, kind, forms.ChoiceField(choices=REACHES, initial=view.grant.reach([kind])))

    @property
    def sections(self) -> Iterator[Row]:
        for section, label in SECTIONS.items():
            yield self._row(section, str(label), [each for each in self._memories if each.content.section == section])

    @property
    def kinds(self) -> Iterator[Row]:
        for kind, label in KINDS.items():
            yield self._row(kind, str(label), [each for each in self._memories if each.content.sensitivity == kind])

    def changes(self) -> dict[UUID, Callable[[Grant], Grant]]:
        cells: dict[UUID, dict[str, Any]] = defaultdict(dict)
        for name in self.changed_data:
            agent_id, _, row = name.partition("-")
            cells[UUID(agent_id)][row] = self.cleaned_data[name]
        return {agent_id: partial(_with_cells, changed) for agent_id, changed in cells.items()}

    def _add(self, agent_id: UUID, row: str, field: forms.Field) -> None:
        field.required, field.show_hidden_initial = False, True
        field.widget.attrs["aria-label"] = _("%(key)s: %(value)s") % {
            "key": self._views[agent_id].agent,
            "value": KINDS.get(row) or SECTIONS[Section(row)],
        }
        self.fields[f"{agent_id.hex}-{row}"] = field

    def _row(self, name: str, label: str, memories: list[OpenMemory]) -> Row:
        cells = [
            (self[f"{agent_id.hex}-{name}"], sum(map(partial(may_see, view, index_of(view.profile)), memories)))
            for agent_id, view in self._views.items()
        ]
        return Row(label, len(memories), cells)


def _with_cells(cells: dict[str, Any], grant: Grant) -> Grant:
    barred = [section for section in SECTIONS if not cells.get(section, section not in grant.barred_sections)]
    kinds = grant.kinds | {kind: cells[kind] for kind in KINDS if cells.get(kind)}
    return replace(
        grant,
        barred_sections=[*barred],
        kinds={kind: reach for kind, reach in kinds.items() if reach != grant.sensitive},
    )
