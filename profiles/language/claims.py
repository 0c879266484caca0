"""A statement in the form in which two are compared: its reading, and the terms of its words."""

import re
from dataclasses import dataclass

from profiles.language.dates import undated
from profiles.language.keys import Setting
from profiles.language.labels import SKILL_LEVELS, TOOLS
from profiles.language.patterns import Patterns, patterns
from profiles.language.reading import Reading, Subject
from profiles.language.terms import terms
from profiles.language.text import fold, wording

LANGUAGE_NAMES = {"js": "javascript", "ts": "typescript", "golang": "go"}
DIGITS = re.compile(r"\d+")
UNIVERSAL = ("name", "age", "birth", "origin", "home", "employer", "job", "marriage", "diet", "allergy")
"""True of the person in every scene."""


@dataclass(frozen=True)
class Claim:
    wording: str
    topics: frozenset[str]
    setting: Setting | None
    refuses: frozenset[Setting]
    condition: tuple[object, ...]
    """Of a rule: when it holds."""
    languages: frozenset[str]
    """The programming languages that it names."""
    subject: Subject | None
    attribute: str | None
    value: frozenset[str]
    is_region: bool
    """The value is a country or a province, so a town in it would be no contradiction."""
    terms: tuple[str, ...]
    figures: frozenset[str]
    negated: bool
    negations: int
    """By its words alone, so that no misreading makes a denial the same as its opposite."""
    past: bool
    changed: bool
    correction: bool

    @property
    def tells_of_change(self) -> bool:
        return self.changed or self.correction or self.negated or self.past

    @property
    def holds_of_self(self) -> bool:
        return not (self.subject or self.negated or self.past)


def claim_of(
    text: str,
    reading: Reading,
    *,
    topics: frozenset[str] = frozenset(),
    setting: Setting | None = None,
    correction: bool = False,
    condition: tuple[object, ...] = (),
) -> Claim:
    whole, value, flags = fold(text).strip(" .!。"), fold(reading.value), reading.flags
    folded = whole.replace(fold(reading.rejected), " ", 1) if reading.rejected else whole
    all_terms, (negated, ended) = terms(folded), _denial(folded, reading)
    is_skill = reading.attribute in SKILL_LEVELS
    return Claim(
        wording=wording(text),
        topics=topics,
        setting=setting,
        refuses=frozenset(reading.refuses),
        condition=condition,
        languages=languages_in(whole),
        subject=None if reading.attribute in ("rule", "taboo") else reading.subject,
        attribute=setting.name if setting else attribute_of(reading),
        value=frozenset([reading.attribute] if is_skill else terms(value) or value.split()),
        is_region="wide" in flags,
        terms=all_terms,
        figures=frozenset(DIGITS.findall(undated(folded))),
        negated=negated,
        negations=len([*_words("negation").finditer(folded)]),
        past="past" in flags and not ended,
        changed="new" in flags,
        correction=correction or "fix" in flags,
    )


def attribute_of(reading: Reading) -> str | None:
    """The name under which claims of one kind meet, such as `home`, `uses:editor` or `favourite:color`."""
    attribute, of = reading.attribute, fold(reading.of).replace("ou", "o")  # colour and color
    if attribute in TOOLS:
        return f"uses:{attribute.replace('handset', 'phone')}"
    if attribute in ("favourite", "own", *SKILL_LEVELS):
        return f"{'skill' if attribute in SKILL_LEVELS else attribute}:{of}" if of else None
    return None if attribute in ("", "rule", "taboo") else attribute


def languages_in(folded: str) -> frozenset[str]:
    found = patterns("grammar", "programming_language").finditer(folded)
    return frozenset(LANGUAGE_NAMES.get(each[0], each[0]) for each in found)


def names_medicine(text: str) -> bool:
    """A floor under the reader, to which a rare drug's name is only a string of syllables."""
    return bool(_words("medicine").search(fold(text)))


def _words(name: str) -> Patterns:
    return patterns("claims", name)


def _denial(folded: str, reading: Reading) -> tuple[bool, bool]:
    """Whether it denies, and whether it ends. Of a liking, a habit or an instruction, a "never" is proof enough."""
    flags = () if reading.attribute == "taboo" else reading.flags  # where "not" lifts a denial
    by_words = reading.attribute in ("", "likes", "rule", "taboo") and not reading.own_words
    ended = "ended" in flags or bool(by_words and _words("ended").search(folded))
    is_denied = by_words and _words("negation").search(_words("circumstance").remove(folded))
    return ended or "not" in flags or bool(is_denied), ended
