"""Show a person's patterns, and let the unused ones go."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any
from uuid import UUID

from profiles.access.reach import Access, as_system
from profiles.behaviour.applying import discard, follow, is_from_pattern, says, section_of
from profiles.behaviour.corrections import corrections_of
from profiles.behaviour.detectors import signs_in
from profiles.behaviour.habits import Habit, habits_of
from profiles.behaviour.signs import Act, EventType
from profiles.index.cache import Index, index_of
from profiles.index.opened import OpenMemory
from profiles.memory.privacy.consent import may_see
from profiles.memory.writing.writer import writing
from profiles.models import Pattern, Profile, Scope

LATEST_CORRECTIONS, MOST_EXAMPLES = 200, 3


@dataclass(frozen=True)
class Seen:
    type: str
    value: str
    context: str
    scene: str | None
    text: str
    occurrences: int
    success_rate: float
    confidence: float
    memory: OpenMemory | None
    """The one through which it is applied."""

    @property
    def applied(self) -> bool:
        return self.memory is not None


@dataclass(frozen=True)
class Grounds:
    """Why a habit is believed."""

    times: int
    of: int
    examples: list[tuple[str, str]]
    """What the person corrected, and to what."""


def patterns_of(access: Access) -> list[Seen]:
    """Those that the caller may see, the surest first."""
    if not access.may(Scope.READ):
        return []
    index = index_of(access.profile)
    found = (_seen(access, index, habit) for habit in habits_of(access.profile) if habit.is_pattern)
    return sorted(filter(None, found), key=lambda seen: (-seen.confidence, seen.type, seen.context))


def grounds_of(access: Access, memories: Iterable[OpenMemory]) -> dict[UUID, Grounds]:
    """For those of these that are habits."""
    access.require_person()
    if not (ids := {memory.id for memory in memories if "pattern" in memory.content.metadata}):
        return {}
    corrections = [payload for _row, payload in islice(corrections_of(access), LATEST_CORRECTIONS)]
    found = {}
    for habit in habits_of(access.profile):
        if habit.memory_id and habit.memory_id in ids:
            shown = (each for each in corrections if _shows(each, habit))
            pairs = ((old, new) for each in shown for old, new in each["replacements"] if old.strip() and new.strip())
            examples = [*dict.fromkeys(islice(pairs, 3 * MOST_EXAMPLES))][:MOST_EXAMPLES]
            found[habit.memory_id] = Grounds(habit.totals[habit.sign.value], sum(habit.totals.values()), examples)
    return found


def decay_patterns(profile: Profile) -> None:
    """Safe to repeat."""
    if not Pattern.objects.filter(profile=profile).exists():
        return
    with writing(as_system(profile)) as writer:
        for habit in habits_of(writer.profile):
            if habit.is_gone:
                discard(writer, habit)
            elif habit.memory:
                follow(writer, habit)


def is_granted(access: Access, key: str, scene: str) -> bool:
    return section_of(key) not in access.grant.barred_sections and not access.grant.bars(scene)


def _shows(correction: dict[str, Any], habit: Habit) -> bool:
    if (correction["category"], correction["scene"]) != (habit.sign.type, habit.scene):
        return False
    signs = signs_in(Act(EventType.CORRECTION, correction["data"]))
    return any((sign.context, sign.value) == (habit.sign.context, habit.sign.value) for sign in signs)


def _seen(access: Access, index: Index, habit: Habit) -> Seen | None:
    sign, memory = habit.sign, index.get(habit.memory_id) if habit.memory_id else None
    if habit.is_refused or (habit.memory and not memory):
        return None
    stated = [other for other in index.group(sign.key) if not is_from_pattern(other)]
    if not all(may_see(access, index, each) for each in filter(None, [memory, *stated])):
        return None
    applied = memory if memory and memory.is_active and says(memory, habit) else None
    # Until it is a memory the person cannot restrict it, so only the agents that reported it are shown it.
    is_theirs = applied or not access.agent or str(access.agent.id) in habit.heard_by
    if not (is_theirs and is_granted(access, sign.key, habit.scene)):
        return None
    return Seen(
        type=sign.type,
        value=sign.value,
        context=sign.context,
        scene=habit.scene or None,
        text=sign.text,
        occurrences=habit.totals[sign.value],
        success_rate=habit.success_rate,
        confidence=habit.confidence,
        memory=applied,
    )
