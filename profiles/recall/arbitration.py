"""When two memories that both apply set one thing differently, only one is given."""

from dataclasses import dataclass
from uuid import UUID

from profiles.index.opened import OpenMemory
from profiles.language.mentions import mentions
from profiles.language.text import fold
from profiles.models import Rank

GROUNDS = ("pinned", "source", "scene", "source", "confidence", "recency")


@dataclass(frozen=True)
class Overruled:
    id: UUID
    by: UUID
    reason: str


def arbitrate(memories: list[OpenMemory]) -> tuple[list[OpenMemory], list[Overruled]]:
    """The winners, in the order given, and what lost to what. A mere repetition is dropped without being a loss."""
    holders: dict[str, OpenMemory] = {}
    dropped, overruled = set(), []
    for memory in sorted(memories, key=_standing, reverse=True):
        values = values_of(memory)
        rivals = {name: holders[name] for name in values if name in holders}
        if winner := next((rival for name, rival in rivals.items() if values_of(rival)[name] != values[name]), None):
            differences = zip(GROUNDS, _standing(winner), _standing(memory), strict=True)
            overruled.append(
                Overruled(memory.id, winner.id, next((name for name, a, b in differences if a != b), "recency"))
            )
        if winner or (rivals and memory.content.setting and all(rival.content.setting for rival in rivals.values())):
            dropped.add(memory.id)
        else:
            holders = dict.fromkeys(values, memory) | holders
    return [memory for memory in memories if memory.id not in dropped], overruled


def values_of(memory: OpenMemory) -> dict[str, object]:
    """What it sets, by name: a key, the keys that a rule's instruction names, and a rule's parameters."""
    if setting := memory.content.setting:
        return {setting.name: setting.value}
    if (rule := memory.content.rule) and not rule.is_taboo:
        named = {each.setting.name: each.setting.value for each in mentions(fold(rule.instruction)) if not each.refused}
        return named | {f"params {name}": value for name, value in rule.params.items()}
    return {}


def _standing(memory: OpenMemory) -> tuple[object, ...]:
    """In the order of GROUNDS. A rule whose condition holds is as close a fit as a memory of this scene."""
    content = memory.content
    fit = bool(content.scenes) + bool(content.rule and content.rule.is_conditional)
    return content.pinned, memory.rank > Rank.INFERRED, fit, memory.rank, memory.confidence, memory.said_at
