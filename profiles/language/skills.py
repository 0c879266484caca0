"""How well someone says that they know a subject."""

from dataclasses import dataclass
from enum import StrEnum

from profiles.language.patterns import patterns
from profiles.language.text import fold


class Level(StrEnum):
    BEGINNER = "beginner"
    EXPERT = "expert"
    INTERMEDIATE = "intermediate"  # last, since its patterns are the loosest


@dataclass(frozen=True)
class Skill:
    subject: str
    level: Level


def skill_in(text: str) -> Skill | None:
    folded = fold(text).rstrip(" .!。")
    for level in Level:
        if found := patterns("talk", level).search(folded):
            return Skill(text[slice(*found.span("skill"))].strip(), level)
    return None
