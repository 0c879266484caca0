"""When two memories that both apply set one thing differently, only one is given."""

from dataclasses import dataclass
from uuid import UUID

from profiles.index.cache import Index
from profiles.index.opened import OpenMemory
from profiles.memory.reading.narrowing import widened
from profiles.memory.reading.precedence import by_precedence, ground
from profiles.models import Rank


@dataclass(frozen=True)
class Overruled:
    id: UUID
    by: UUID
    reason: str


def arbitrate(memories: list[OpenMemory]) -> tuple[list[OpenMemory], list[Overruled]]:
    """The winners, in the order given, and what lost to what. A mere repetition is dropped without being a loss."""
    holders: dict[str, OpenMemory] = {}
    dropped, overruled = set(), []
    for memory in by_precedence(memories):
        values = values_of(memory)
        rivals = {name: holders[name] for name in values if name in holders}
        general = _general_values_of(memory)
        rivals |= {name: holders[name] for name in general if name in holders and _is_stated(holders[name])}
        claims = values | general
        if winner := next((rival for name, rival in rivals.items() if values_of(rival)[name] != claims[name]), None):
            overruled.append(Overruled(memory.id, winner.id, ground(winner, memory)))
        if winner or (rivals and memory.content.setting and all(rival.content.setting for rival in rivals.values())):
            dropped.add(memory.id)
        else:
            holders = dict.fromkeys(values, memory) | holders
    return [memory for memory in memories if memory.id not in dropped], overruled


def contenders(index: Index, memory: OpenMemory) -> list[OpenMemory]:
    """This memory, and the keyed ones that may be in force instead."""
    if not (setting := memory.content.setting):
        return [memory]
    general = (other for name in _general_values_of(memory) for other in index.group(name))
    return [*index.group(setting.name), *filter(_is_stated, general)]


def values_of(memory: OpenMemory) -> dict[str, object]:
    """What it sets, by name: a key, the keys that a rule's instruction names, and a rule's parameters."""
    if setting := memory.content.setting:
        return {setting.name: setting.value}
    if (rule := memory.content.rule) and not rule.is_taboo:
        named = {setting.name: setting.value for setting in memory.content.reading.chooses}
        return named | {f"params {name}": value for name, value in rule.params.items()}
    return {}


def _general_values_of(memory: OpenMemory) -> dict[str, object]:
    """A habit under `format/codeIndent.go` yields to what is stated under `format/codeIndent`.

    It never holds that name itself, so habits for two languages do not clash.
    """
    return {setting.name: setting.value} if (setting := widened(memory)) else {}


def _is_stated(memory: OpenMemory) -> bool:
    return memory.rank > Rank.INFERRED
