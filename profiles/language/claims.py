"""A statement in the form in which two are compared: its reading, and the terms of its words."""

import re
from dataclasses import dataclass

from profiles.language.keys import Setting
from profiles.language.labels import SKILL_LEVELS, TOOLS
from profiles.language.patterns import Patterns, patterns
from profiles.language.reading import Reading, Subject
from profiles.language.terms import terms
from profiles.language.text import HAN, fold, wording

LANGUAGE_NAMES = {"js": "javascript", "ts": "typescript", "golang": "go"}
PLAIN_WORDS, PLAIN_CHARACTERS = 2, 5
YEAR = re.compile(r"year|年|in \d{4}")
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
    is_sure: bool
    is_region: bool
    """The value is a country or a province, so a town in it would be no contradiction."""
    is_compound: bool
    """It says more than one thing, and to replace it would lose the rest."""
    is_plain: bool
    """It tells of one event in a word or two, with no "nearly", no "didn't" and no year."""
    terms: tuple[str, ...]
    detail: frozenset[str]
    """The terms that add something to the attribute and its value."""
    figures: frozenset[str]
    core: frozenset[str]
    """The terms without when, where and how often."""
    rejected: frozenset[str]
    negated: bool
    negations: int
    has_denial: bool
    """By its words alone, so that no misreading makes a denial or an ending the same as its opposite."""
    past: bool
    ended: bool
    changed: bool
    correction: bool
    addition: bool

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
    core, negations = _core(folded), len([*_words("negation").finditer(folded)])
    is_unread_past = _words("past").search(folded) and not {"past", "ended", "new"} & set(flags)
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
        is_sure=reading.is_sure and not is_unread_past,
        is_region="wide" in flags,
        is_compound=bool(_words("conjunction").search(folded)),
        is_plain=_is_plain(folded, core, reading),
        terms=all_terms,
        detail=frozenset(terms(_words("frame_word").remove(folded.replace(value, " ", 1))) if value else all_terms),
        figures=frozenset(filter(_words("figure").fullmatch, all_terms)),
        core=core,
        rejected=_core(fold(reading.rejected)),
        negated=negated,
        negations=negations,
        has_denial=bool(negations or _words("ended").search(folded)),
        past="past" in flags and not ended,
        ended=ended,
        changed="new" in flags,
        correction=correction or "fix" in flags,
        addition="also" in flags,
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


def _is_plain(folded: str, core: frozenset[str], reading: Reading) -> bool:
    named = terms(fold(f"{reading.value} {reading.subject.name if reading.subject else ''}"))
    is_denied_ending = "ended" in reading.flags and _words("negation").search(folded)
    most = PLAIN_CHARACTERS if HAN.search(folded) else PLAIN_WORDS
    return len(core - set(named)) <= most and not (is_denied_ending or YEAR.search(folded))


def _core(folded: str) -> frozenset[str]:
    return frozenset(terms(_words("light_verb").remove(_words("circumstance").remove(folded))))
