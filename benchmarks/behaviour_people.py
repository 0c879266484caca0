"""Invented people with known habits, and the events that they give off."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

NOISE = 0.2
DAYS = 90
WORDS = ("user", "order", "total", "price", "item", "page", "file", "row", "cache", "count")

Event = tuple[str, dict[str, Any]]


@dataclass(frozen=True)
class Trait:
    type: str
    context: str
    scene: str
    values: tuple[str, ...]
    event: Callable[[str, Random], Event]


@dataclass(frozen=True)
class Leaning:
    """One person's way with a trait. With no value they have no habit, and choose at random."""

    trait: Trait
    first: str | None
    second: str | None = None
    changes_on: int = DAYS + 1

    def truth(self, day: int) -> str | None:
        return self.second if day >= self.changes_on else self.first

    def event(self, day: int, random: Random) -> Event:
        """A noisy event always contradicts the habit."""
        value = self.truth(day)
        if value is None or random.random() < NOISE:
            value = random.choice([other for other in self.trait.values if other != value])
        return self.trait.event(value, random)


def _renaming(style: str, random: Random) -> Event:
    one, other = random.sample(WORDS, 2)
    names = {"snake_case": f"{one}_{other}", "camelCase": one + other.title()}
    corrected, original = names.pop(style), names.popitem()[1]
    return "correction", {"original": f"{original} = 0", "corrected": f"{corrected} = 0", "language": "python"}


def _sample(language: str, template: str, margins: dict[str, str]) -> Callable[[str, Random], Event]:
    return lambda value, random: (
        "code_sample",
        {"code": template % (random.choice(WORDS), margins[value]), "language": language},
    )


def _reaction(value: str, random: Random) -> Event:
    return "response_reaction", {"reaction": "skipped" if value == "minimal" else "asked_for_more"}


def _search(tool: str, random: Random) -> Event:
    return "tool_usage", {"tool": tool, "success": True, "context": "search"}


def _deletion(required: str, random: Random) -> Event:
    return "confirmation", {"operation": "delete_file", "required": required == "true"}


MARGINS = {"spaces": "    ", "tabs": "\t"}
TRAITS = (
    Trait("naming", "python variable", "", ("snake_case", "camelCase"), _renaming),
    Trait("indentation", "python", "", tuple(MARGINS), _sample("python", "def %s():\n%spass\n", MARGINS)),
    Trait("indentation", "go", "", tuple(MARGINS), _sample("go", "func %s() {\n%sreturn\n}\n", MARGINS)),
    Trait("verbosity", "", "work", ("minimal", "detailed"), _reaction),
    Trait("verbosity", "", "study", ("minimal", "detailed"), _reaction),
    Trait("tool", "search", "", ("ripgrep", "grep", "ack"), _search),
    Trait("confirmation", "delete_file", "", ("true", "false"), _deletion),
)


def person(random: Random) -> list[Leaning]:
    """Of their traits, one is no habit at all, and two change between days 35 and 65."""
    aimless, *others = random.sample(TRAITS, len(TRAITS))
    leanings = [Leaning(aimless, None)]
    for place, trait in enumerate(others):
        first, second = random.sample(trait.values, 2)
        leanings.append(Leaning(trait, first, second, random.randint(35, 65)) if place < 2 else Leaning(trait, first))
    return leanings
