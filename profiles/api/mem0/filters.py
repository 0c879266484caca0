"""mem0's filters: fields and operators under AND, OR and NOT. They choose among what the agent may see anyway."""

import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError

from profiles.access.reach import as_agent
from profiles.api.fields import Moment, Name, PersonId
from profiles.api.mem0.records import categories_of, created_at, user_id
from profiles.errors import Invalid
from profiles.index.opened import OpenMemory
from profiles.memory.privacy.gate import conversation_digests
from profiles.memory.reading.memories import memories_of
from profiles.memory.writing.labels import LABELS, stored_label
from profiles.models import Agent, Status

Test = Callable[[OpenMemory], bool]

ANY = "*"
LOGIC: dict[str, Callable[[Iterator[bool]], bool]] = {"AND": all, "OR": any, "NOT": lambda results: not any(results)}
OPERATORS: dict[str, Callable[[Any, Any], bool]] = {
    "eq": lambda held, wanted: wanted in (ANY, held),
    "in": lambda held, wanted: held in wanted,
    "gt": operator.gt,
    "gte": operator.ge,
    "lt": operator.lt,
    "lte": operator.le,
    "contains": lambda held, wanted: isinstance(held, str) and wanted in held,
    "icontains": lambda held, wanted: isinstance(held, str) and str(wanted).casefold() in held.casefold(),
}
OPPOSITES = {"ne": "eq", "nin": "in"}
VALUES: dict[str, Callable[[OpenMemory], list[Any]]] = {
    "created_at": lambda memory: [created_at(memory)],
    "updated_at": lambda memory: [memory.updated_at],
    "timestamp": lambda memory: [memory.said_at],
    "categories": categories_of,
    "keywords": lambda memory: [memory.text],
    "memory_ids": lambda memory: [str(memory.id)],
}
MOMENTS = ("created_at", "updated_at", "timestamp")


class Selection:
    """The one person whom the filters name, and the test for that person's memories."""

    def __init__(self, agent: Agent, filters: dict[str, Any]) -> None:
        self.access = as_agent(agent, person_in(filters))
        self.labels: set[str] = set()
        self.admits = self._all_of(filters)

    def memories(self, statuses: list[Status]) -> list[OpenMemory]:
        """Newest first. The caller logs those that are handed over."""
        return [*filter(self.admits, memories_of(self.access, statuses=statuses))]

    def _all_of(self, filters: dict[str, Any]) -> Test:
        return _joined(all, [self._test(field, condition) for field, condition in filters.items()])

    def _test(self, field: str, condition: Any) -> Test:
        if field in LOGIC:
            return _joined(LOGIC[field], [*map(self._all_of, _clauses(field, condition))])
        if field == "metadata" and isinstance(condition, dict):
            return _joined(all, [_compare(_metadata(key), each) for key, each in condition.items()])
        if field == "user_id":
            return _compare(lambda memory: [user_id(self.access)], condition)
        if field in LABELS:
            has_label = _compare(_metadata(field), condition, self._label)
            is_one_run = field == "run_id" and isinstance(condition, str) and self.access.profile.has_memory
            return _joined(any, [has_label, self._said_in(condition.strip())]) if is_one_run else has_label
        if field in MOMENTS:
            return _compare(VALUES[field], condition, Moment().run_validation)
        if field in VALUES:
            is_bare_word = field == "keywords" and isinstance(condition, str)
            return _compare(VALUES[field], {"icontains": condition} if is_bare_word else condition)
        raise Invalid("filters", _("Prefsite cannot filter by “%(name)s” in this way.") % {"name": field[:100]})

    def _label(self, operand: Any) -> str:
        label: str = Name(max_length=255).run_validation(operand)
        self.labels.add(label)
        return stored_label(label)

    def _said_in(self, run_id: str) -> Test:
        """What was said in two runs is one memory, whose metadata names only the later."""
        occasions = conversation_digests(self.access, run_id)
        return lambda memory: any(quote.occasion in occasions for quote in memory.evidence)


def person_in(filters: dict[str, Any]) -> str:
    with _as_a_fault_of("user_id"):
        named: set[str] = {*map(PersonId().run_validation, _user_ids(filters))}
    if len(named) != 1 or ANY in named:
        raise Invalid("user_id", _("Give exactly one user_id. Every memory here is of one person."))
    return named.pop()


def _user_ids(filters: dict[str, Any]) -> Iterator[Any]:
    for field, condition in filters.items():
        if field in ("AND", "OR"):
            yield from (each for clause in _clauses(field, condition) for each in _user_ids(clause))
        elif field == "user_id":
            yield from (each for name, values in _operations(condition) if name in ("eq", "in") for each in values)


def _clauses(logic: str, clauses: Any) -> list[dict[str, Any]]:
    listed = clauses if isinstance(clauses, list) else [clauses]
    if not all(isinstance(each, dict) for each in listed):
        raise Invalid("filters", _("%(name)s takes a list of filters.") % {"name": logic})
    return listed


def _operations(condition: Any) -> Iterator[tuple[str, list[Any]]]:
    """Each operator with its operands. A bare value means `eq`, and a bare list `in`."""
    bare = "in" if isinstance(condition, list) else "eq"
    for name, operand in (condition if isinstance(condition, dict) else {bare: condition}).items():
        comparison = OPPOSITES.get(name, name)
        if comparison not in OPERATORS or (comparison == "in" and not isinstance(operand, list)):
            raise Invalid("filters", _("Prefsite cannot filter by “%(name)s” in this way.") % {"name": name[:100]})
        yield name, operand if comparison == "in" else [operand]


def _compare(
    values_of: Callable[[OpenMemory], list[Any]], condition: Any, read: Callable[[Any], Any] = lambda operand: operand
) -> Test:
    with _as_a_fault_of("filters"):
        operations = [(name, [*map(read, operands)]) for name, operands in _operations(condition)]
    return lambda memory: all(_holds(name, values_of(memory), operands) for name, operands in operations)


def _holds(name: str, values: list[Any], operands: list[Any]) -> bool:
    if name in OPPOSITES:
        return not _holds(OPPOSITES[name], values, operands)
    with suppress(TypeError):  # metadata of another type, such as a word where a number is asked for
        return any(OPERATORS[name](value, operands if name == "in" else operands[0]) for value in values)
    return False


def _metadata(key: str) -> Callable[[OpenMemory], list[Any]]:
    """A list matches by any of its members, and as a whole."""

    def values_of(memory: OpenMemory) -> list[Any]:
        value = memory.content.metadata.get(key)
        return [] if value is None else [*value, value] if isinstance(value, list) else [value]

    return values_of


def _joined(join: Callable[[Iterator[bool]], bool], tests: list[Test]) -> Test:
    return lambda memory: join(test(memory) for test in tests)


@contextmanager
def _as_a_fault_of(field: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise ValidationError({field: error.detail}) from None
