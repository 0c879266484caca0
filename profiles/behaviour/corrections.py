"""Keep what the person corrected, and count it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from difflib import SequenceMatcher
from typing import Any

from profiles.access.reach import Access
from profiles.behaviour.signs import Act, EventType, Sign
from profiles.conf import tuning
from profiles.language.labels import Section
from profiles.memory.writing.writer import Writer
from profiles.models import Event, Scope
from profiles.models.sealed import intact

TOKEN = re.compile(r"[A-Za-z0-9_]+|\s+|.")
MOST_TOKENS = 2000
"""Comparing takes quadratic time."""
LONGEST_REPLACEMENT = 100
COMMONEST = 10
OTHER = "other"


@dataclass(frozen=True)
class Replacement:
    original: str
    corrected: str
    count: int


@dataclass(frozen=True)
class CorrectionStats:
    total: int
    by_category: dict[str, int]
    common: list[Replacement]


def replacements_in(act: Act) -> list[tuple[str, str]]:
    old, new = (TOKEN.findall(act.data[side])[:MOST_TOKENS] for side in ("original", "corrected"))
    pairs = (
        ("".join(old[old_start:old_end]), "".join(new[new_start:new_end]))
        for change, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes()
        if change == "replace"
    )
    return sorted({pair for pair in pairs if max(map(len, pair)) <= LONGEST_REPLACEMENT})


def keep_correction(
    writer: Writer, act: Act, *, signs: list[Sign], replacements: list[tuple[str, str]], scene: str, at: datetime
) -> None:
    """Past the limit, the oldest go."""
    row = Event(profile=writer.profile, type=act.type, agent=writer.access.agent, occurred_at=at)
    category = signs[0].type if signs else OTHER
    row.seal({"data": act.data, "scene": scene, "category": category, "replacements": replacements})
    row.save(force_insert=True)
    newest_first = Event.objects.filter(profile=writer.profile, type=act.type).order_by("-occurred_at")
    Event.objects.filter(id__in=newest_first.values("id")[tuning().most_corrections :]).delete()


def corrections_of(access: Access) -> Iterator[tuple[Event, dict[str, Any]]]:
    """All of them for the person; for an agent, those that it reported. The latest first, each with its payload."""
    rows = Event.objects.filter(profile_id=access.profile.id, type=EventType.CORRECTION)
    if access.agent:
        rows = rows.filter(agent=access.agent)
    if not access.may(Scope.READ) or Section.TECH in access.grant.barred_sections:
        rows = rows.none()
    opened = intact(access.profile, rows.select_related("agent").order_by("-occurred_at").iterator())
    return (each for each in opened if not access.grant.bars(each[1]["scene"]))


def correction_stats(access: Access) -> CorrectionStats:
    categories: Counter[str] = Counter()
    replacements: Counter[tuple[str, str]] = Counter()
    for _row, correction in corrections_of(access):
        categories[correction["category"]] += 1
        replacements.update(map(tuple, correction["replacements"]))
    common = [Replacement(*pair, count) for pair, count in replacements.most_common(COMMONEST)]
    return CorrectionStats(categories.total(), dict(categories.most_common()), common)
