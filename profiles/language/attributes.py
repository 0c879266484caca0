"""Which attribute of a person a statement gives, such as their home, and its value."""

import re

from profiles.language.patterns import Patterns, named_patterns, patterns
from profiles.language.skills import skill_in
from profiles.language.text import HAN, fold

UNIVERSAL = ("name", "age", "birth", "origin", "home", "employer", "job", "marriage", "diet", "allergy")
IMPLIED_TOPICS = {"employer": "work", "home": "place"}
"""The attributes that a sentence can give to one of its clauses, each with its topic."""


def attribute_and_value(folded: str, implied: str | None = None) -> tuple[str | None, str]:
    for name, frames in named_patterns("claims", "attributes"):
        if found := frames.search(folded):
            groups = found.groupdict()
            of = re.sub("ou", "o", groups.get("of", ""))  # colour and color
            return f"{name}:{of}" if of else name, groups.get("value", "")
    if implied and (found := _whereabouts().match(folded)):
        return implied, found["value"]
    if skill := skill_in(folded):
        return f"skill:{skill.subject}", skill.level.value
    return None, ""


def attribute_of(folded: str) -> str | None:
    return attribute_and_value(folded.strip(" .!。"))[0]


def implied_attribute(text: str, sentence: str) -> str | None:
    """A clause such as "I'm in Salem now" gives a home only beside one such as "we've moved house"."""
    if not ((found := _whereabouts().match(fold(text))) and is_named(found["value"], text)):
        return None
    return _announced(sentence)


def implied_topic(text: str, implied: str | None) -> str | None:
    """A change of employer is about work, whatever the heads make of the company's name."""
    return IMPLIED_TOPICS.get(implied or _announced(fold(text)) or "")


def asks_of_home(request: str) -> bool:
    return bool(patterns("claims", "near_home").search(fold(request)))


def value_of(attribute: str, text: str) -> str | None:
    """As it was written: "Porto" for the home in "I moved to Porto"."""
    folded = fold(text).rstrip(" .!。")
    frames = [patterns("talk", attribute)] if attribute == "industry" else []
    frames += [each for name, each in named_patterns("claims", "attributes") if name == attribute]
    frames += [_whereabouts()] if attribute in IMPLIED_TOPICS else []
    found = next(filter(None, (each.search(folded) for each in frames)), None)
    return text[slice(*found.span("value"))] if found and "value" in found.re.groupindex else None


def is_named(value: str, text: str) -> bool:
    """Whether the value is written as a name would be. Where there are no capitals at all, their lack says nothing."""
    start = fold(text).find(value)
    return not text[start : start + len(value)].islower() or text.islower() or bool(HAN.search(text))


def is_universal(text: str) -> bool:
    """True of the person in every scene."""
    return attribute_of(fold(text)) in UNIVERSAL


def _announced(folded: str) -> str | None:
    return next((name for name in IMPLIED_TOPICS if patterns("claims", f"new_{name}").search(folded)), None)


def _whereabouts() -> Patterns:
    return patterns("claims", "whereabouts")
