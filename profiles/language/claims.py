"""Take a statement apart: whom it is about, which attribute, what value, and whether it still holds."""

from dataclasses import dataclass

from profiles.language.attributes import attribute_and_value, is_named
from profiles.language.keys import Setting
from profiles.language.mentions import mentions
from profiles.language.patterns import Patterns, patterns
from profiles.language.states import State, states_in
from profiles.language.terms import terms
from profiles.language.text import fold, wording

SELF = "self"
LANGUAGE_NAMES = {"js": "javascript", "ts": "typescript", "golang": "go"}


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
    is_named: bool
    is_region: bool
    """The value is a country or a province, so a town in it would be no contradiction."""
    terms: tuple[str, ...]
    detail: frozenset[str]
    """The terms that add something to the attribute and its value."""
    figures: frozenset[str]
    core: frozenset[str]
    """The terms without when, where and how often."""
    rather_than: frozenset[str]
    instead_of: frozenset[str]
    negated: bool
    negations: int
    past: bool
    ended: bool
    changed: bool
    is_update: bool
    """It says "now", or the like. A change may also be one thing more: a new cat."""
    correction: bool
    addition: bool
    holds: tuple[State, ...]
    ends: tuple[State, ...]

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
    implied: str | None = None,
) -> Claim:
    """`implied` is the attribute that the rest of its sentence gave it."""
    whole = fold(text).strip(" .!。")
    folded, rather_than = _without(_claims("rather_than"), whole)
    folded, instead_of = _without(_claims("instead_of"), folded)
    attribute, value = attribute_and_value(whole, implied)
    all_terms = terms(folded)
    subject, changed = subject_of(whole), bool(_claims("changed").search(folded))
    ended = bool(_claims("ended").search(folded))
    negated = ended or bool(_claims("negation").search(_claims("circumstance").remove(folded)))
    past = not (ended or changed) and bool(_claims("past").search(folded))
    holds, ends = states_in(whole, attribute if subject == SELF and not (negated or past) else None)
    return Claim(
        wording=wording(text),
        topics=topics,
        setting=setting,
        refuses=frozenset(mention.setting for mention in mentions(whole) if mention.refused),
        condition=condition,
        languages=languages_in(whole),
        negations=len([*_claims("negation").finditer(folded)]),
        subject=subject,
        attribute=setting.name if setting else attribute,
        value=frozenset(terms(value)) or frozenset(value.split()),
        is_named=is_named(value, text),
        is_region=bool(_claims("country").fullmatch(value)),
        terms=all_terms,
        detail=frozenset(terms(_claims("frame_word").remove(folded.replace(value, " ", 1))) if value else all_terms),
        figures=frozenset(filter(_claims("figure").fullmatch, all_terms)),
        core=_core(folded),
        rather_than=rather_than,
        instead_of=instead_of,
        negated=negated,
        past=past,
        ended=ended,
        changed=changed,
        is_update=bool(_claims("update").search(folded)),
        correction=correction or is_correction(whole),
        addition=bool(_claims("addition").search(folded)),
        holds=holds,
        ends=ends,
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


def _core(folded: str) -> frozenset[str]:
    return frozenset(terms(_claims("light_verb").remove(_claims("circumstance").remove(folded))))


def _without(contrast: Patterns, folded: str) -> tuple[str, frozenset[str]]:
    if not (found := contrast.search(folded)):
        return folded, frozenset()
    return folded[: found.start("all")] + folded[found.end("all") :], _core(found["other"])
