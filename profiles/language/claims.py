"""Take a statement apart: whom it is about, which attribute, what value, and whether it still holds."""

import re
from dataclasses import dataclass
from functools import cache

from profiles.language.keys import Setting
from profiles.language.mentions import mentions
from profiles.language.patterns import Patterns, patterns, tables
from profiles.language.skills import skill_in
from profiles.language.terms import terms
from profiles.language.text import fold, wording

SELF = "self"
LANGUAGE_NAMES = {"js": "javascript", "ts": "typescript", "golang": "go"}
UNIVERSAL = ("name", "age", "birth", "origin", "home", "employer", "job", "marriage", "diet", "allergy")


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
    subject: str
    attribute: str | None
    value: frozenset[str]
    is_region: bool
    """The value is a country or a province, so a town in it would be no contradiction."""
    terms: tuple[str, ...]
    core: frozenset[str]
    """The terms without when, where and how often."""
    rather_than: frozenset[str]
    instead_of: frozenset[str]
    negated: bool
    negations: int
    past: bool
    ended: bool
    changed: bool
    correction: bool
    addition: bool

    @property
    def holds_of_self(self) -> bool:
        return self.subject == SELF and not (self.negated or self.past)


def _claims(name: str) -> Patterns:
    return patterns("claims", name)


def analyse(
    text: str,
    *,
    topics: frozenset[str] = frozenset(),
    setting: Setting | None = None,
    correction: bool = False,
    condition: tuple[object, ...] = (),
) -> Claim:
    whole = fold(text).strip(" .!。")
    folded, rather_than = _without(_claims("rather_than"), whole)
    folded, instead_of = _without(_claims("instead_of"), folded)
    attribute, value = _attribute(whole)
    ended = bool(_claims("ended").search(folded))
    return Claim(
        wording=wording(text),
        topics=topics,
        setting=setting,
        refuses=frozenset(mention.setting for mention in mentions(whole) if mention.refused),
        condition=condition,
        languages=languages_in(whole),
        negations=len([*_claims("negation").finditer(folded)]),
        subject=subject_of(whole),
        attribute=setting.name if setting else attribute,
        value=frozenset(terms(value)) or frozenset(value.split()),
        is_region=bool(_claims("country").fullmatch(value)),
        terms=terms(folded),
        core=_core(folded),
        rather_than=rather_than,
        instead_of=instead_of,
        negated=ended or bool(_claims("negation").search(_claims("circumstance").remove(folded))),
        past=not ended and bool(_claims("past").search(folded)) and not _claims("changed").search(folded),
        ended=ended,
        changed=bool(_claims("changed").search(folded)),
        correction=correction or is_correction(whole),
        addition=bool(_claims("addition").search(folded)),
    )


def subject_of(folded: str) -> str:
    found = _claims("another").match(folded)
    return " ".join(filter(None, found.groupdict().values())) if found else SELF


def languages_in(folded: str) -> frozenset[str]:
    found = patterns("grammar", "programming_language").finditer(folded)
    return frozenset(LANGUAGE_NAMES.get(each[0], each[0]) for each in found)


def is_correction(folded: str) -> bool:
    return bool(_claims("correction").search(folded))


def is_constraint(text: str) -> bool:
    """A diet, an allergy or the like, which an answer on its topic must respect."""
    return bool(_claims("constraint").search(fold(text)))


def is_sensitive(text: str) -> bool:
    return bool(_claims("sensitive").search(fold(text)))


def value_of(attribute: str, text: str) -> str | None:
    """As it was written: "Porto" for the home in "I moved to Porto"."""
    folded = fold(text).rstrip(" .!。")
    frames = (
        [patterns("talk", attribute)]
        if attribute == "industry"
        else [each for name, each in _attributes() if name == attribute]
    )
    found = next(filter(None, (each.search(folded) for each in frames)), None)
    return text[slice(*found.span("value"))] if found and "value" in found.re.groupindex else None


def is_universal(text: str) -> bool:
    """True of the person in every scene."""
    return attribute_of(fold(text)) in UNIVERSAL


def attribute_of(folded: str) -> str | None:
    return _attribute(folded.strip(" .!。"))[0]


def _core(folded: str) -> frozenset[str]:
    return frozenset(terms(_claims("light_verb").remove(_claims("circumstance").remove(folded))))


def _without(contrast: Patterns, folded: str) -> tuple[str, frozenset[str]]:
    if not (found := contrast.search(folded)):
        return folded, frozenset()
    return folded[: found.start("all")] + folded[found.end("all") :], _core(found["other"])


@cache
def _attributes() -> list[tuple[str, Patterns]]:
    return [(name, Patterns(sources)) for table in tables("claims") for name, sources in table["attributes"].items()]


def _attribute(folded: str) -> tuple[str | None, str]:
    for name, frames in _attributes():
        if found := frames.search(folded):
            groups = found.groupdict()
            of = re.sub("ou", "o", groups.get("of", ""))  # colour and color
            return f"{name}:{of}" if of else name, groups.get("value", "")
    if skill := skill_in(folded):
        return f"skill:{skill.subject}", skill.level.value
    return None, ""
