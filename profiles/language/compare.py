"""The one comparison of two claims. Similarity only finds the pairs to ask about."""

from enum import StrEnum
from itertools import product

from profiles.language.claims import SELF, Claim

MANY_VALUED = (None, "likes", "allergy")
USUALLY_SINGLE = ("job", "school")
NAMED = {"home": {"place", "home"}, "employer": {"work"}, "school": {"learning"}, "origin": set(), "name": set()}
"""Attributes whose value is a name, each with the topics that a statement of it should have one of."""
TOOL = "uses:"
"""Starts the attributes of which a person may have several, and may exchange one for another."""


class Verdict(StrEnum):
    SAME = "same"
    REPLACES = "replaces"
    COMPATIBLE = "compatible"
    UNSURE = "unsure"


def compare(new: Claim, old: Claim, *, old_is_latest: bool = False) -> Verdict:
    """How a claim bears on one made before it, in the same scene.

    `old_is_latest` says that nothing of this kind was said in between, so that "actually…" can mean it.
    """
    verdict = _of_one_subject(new, old, old_is_latest)
    return _ending(new, old) if verdict == Verdict.COMPATIBLE else verdict


def stance(claim: Claim) -> tuple[bool, bool] | None:
    """Two claims of one stance never clash, and are the same only in the same words or terms. None promises nothing."""
    is_plain = claim.attribute in (None, "likes") and not (
        claim.setting or claim.refuses or claim.condition or claim.ends or _rejected(claim) or _gives_new_figure(claim)
    )
    return (claim.negated, claim.past) if is_plain else None


def same_kind(one: Claim, other: Claim) -> bool:
    return (one.subject, one.attribute) == (other.subject, other.attribute) and bool(one.topics & other.topics)


def _of_one_subject(new: Claim, old: Claim, old_is_latest: bool) -> Verdict:
    if (new.subject, new.condition) != (old.subject, old.condition):
        return Verdict.COMPATIBLE
    if new.setting or old.setting:
        return _settings(new, old)
    if new.wording == old.wording:
        return Verdict.SAME
    if new.past != old.past:
        return (
            Verdict.REPLACES
            if new.past and new.negated == old.negated and _same_thing(new, old)
            else Verdict.COMPATIBLE
        )
    if new.attribute == old.attribute and (new.attribute or "").startswith("skill:"):
        return Verdict.COMPATIBLE if new.value == old.value else Verdict.REPLACES if new.changed else Verdict.UNSURE
    if new.negated != old.negated:
        return _opposed(new, old)
    if new.attribute == old.attribute and _same_terms(new, old):
        return (
            Verdict.SAME if (_rejected(new), new.negations) == (_rejected(old), old.negations) else Verdict.COMPATIBLE
        )
    if new.condition:  # two instructions for one occasion that differ in a detail: grams, or cups?
        is_variant = 2 * len(set(new.terms) & set(old.terms)) >= len({*new.terms, *old.terms}) > 0
        return Verdict.UNSURE if is_variant else Verdict.COMPATIBLE
    if new.negated or new.past:
        return Verdict.COMPATIBLE
    if new.attribute == old.attribute and (new.attribute or "").startswith(TOOL):
        return _tools(new, old)
    if new.attribute == old.attribute and new.attribute not in MANY_VALUED:
        return _single_valued(new, old)
    return _many_valued(new, old, old_is_latest)


def _ending(new: Claim, old: Claim) -> Verdict:
    # "I've started at Brill" and then "I quit my job" may be one story, told backwards.
    may_have_followed = old.changed and old.attribute
    are_sure = [
        ended.is_plain and held.is_plain and (ended.which or not may_have_followed)
        for ended, held in product(new.ends, old.holds)
        if ended.name == held.name and ended.which <= set(old.terms)
    ]
    return Verdict.REPLACES if any(are_sure) else Verdict.UNSURE if are_sure else Verdict.COMPATIBLE


def _settings(new: Claim, old: Claim) -> Verdict:
    if new.setting and old.setting and new.setting.name == old.setting.name:
        if new.languages and old.languages and not new.languages & old.languages:
            return Verdict.COMPATIBLE
        return Verdict.SAME if new.setting == old.setting else Verdict.REPLACES
    refused = (not new.setting and old.setting in new.refuses) or (not old.setting and new.setting in old.refuses)
    return Verdict.REPLACES if refused else Verdict.COMPATIBLE


def _same_terms(one: Claim, other: Claim) -> bool:
    """In order, since "cats chase dogs" is not "dogs chase cats". "A nut allergy" is "allergic to nuts"."""
    if one.attribute == "allergy":
        return {term.removesuffix("i") for term in one.terms} == {term.removesuffix("i") for term in other.terms}
    return bool(one.terms) and one.terms == other.terms


def _rejected(claim: Claim) -> frozenset[str]:
    return claim.rather_than | claim.instead_of


def _same_thing(one: Claim, other: Claim) -> bool:
    if (one.attribute == "allergy") != (other.attribute == "allergy"):
        return False
    return bool({one.core, one.value} & {other.core, other.value} - {frozenset()})


def _opposed(new: Claim, old: Claim) -> Verdict:
    """One affirms and the other denies. That is a clash only if they speak of the same thing."""
    denial, affirmation = (new, old) if new.negated else (old, new)
    is_alike = new.attribute == old.attribute
    if is_alike and new.terms and set(new.terms) == set(old.terms):
        return Verdict.REPLACES
    if affirmation.attribute == "allergy" and not is_alike:
        return Verdict.COMPATIBLE
    # "I don't drink coffee at night" leaves "I drink coffee" standing.
    is_outright = denial.ended or set(denial.terms) <= set(affirmation.terms)
    if is_outright and _same_thing(new, old):
        is_liking_against_doing = not is_alike and "likes" in (new.attribute, old.attribute) and not new.ended
        return Verdict.COMPATIBLE if is_liking_against_doing and not new.changed else Verdict.REPLACES
    is_wider = new.negated and new.core and (new.core if new.ended else set(new.terms)) < set(old.terms)
    if not (is_wider and (is_alike or new.ended) and new.topics & old.topics):
        return Verdict.COMPATIBLE
    # "I've given up smoking" ends "I smoke a pack a day": what was given up is the other's own verb.
    return Verdict.REPLACES if new.ended and not old.attribute and new.core == set(old.terms[:1]) else Verdict.UNSURE


def _single_valued(new: Claim, old: Claim) -> Verdict:
    is_marked = new.changed or new.correction
    if new.value == old.value:
        adds_nothing = len(set(new.terms) - set(old.terms) - new.value) <= 1 and len(new.terms) <= len(old.terms)
        return Verdict.SAME if adds_nothing or new.core == old.core or new.detail <= old.detail else Verdict.COMPATIBLE
    if new.addition and not is_marked:
        return Verdict.COMPATIBLE
    if not is_marked and (new.value < old.value or old.value < new.value or new.is_region != old.is_region):
        return Verdict.COMPATIBLE
    # People move to decaf, and work at a slow pace.
    if strays := [claim for claim in (new, old) if _is_off_topic(claim)]:
        return Verdict.UNSURE if all(claim.is_named for claim in strays) else Verdict.COMPATIBLE
    is_unnamed = new.attribute in NAMED and not (new.is_named and old.is_named)
    # They also have two jobs, and two sisters.
    is_doubtful = is_unnamed or new.attribute in USUALLY_SINGLE or new.subject != SELF
    return Verdict.UNSURE if is_doubtful and not is_marked else Verdict.REPLACES


def _is_off_topic(claim: Claim) -> bool:
    expected = NAMED.get(claim.attribute or "")
    return bool(expected and claim.topics and not expected & claim.topics)


def _tools(new: Claim, old: Claim) -> Verdict:
    if new.value == old.value:
        return Verdict.SAME if new.detail <= old.detail else Verdict.COMPATIBLE
    if given_up := _rejected(new):
        return Verdict.REPLACES if given_up & old.value else Verdict.COMPATIBLE
    if new.addition or not (new.changed or new.correction):
        return Verdict.COMPATIBLE
    # "I use Windows at work now" may leave "I use Linux" true.
    return Verdict.REPLACES if new.detail <= old.detail else Verdict.UNSURE


def _gives_new_figure(claim: Claim) -> bool:
    return bool(claim.figures) and (claim.is_update or claim.correction) and not claim.addition


def _many_valued(new: Claim, old: Claim, old_is_latest: bool) -> Verdict:
    if _gives_new_figure(new) and old.figures and old.figures != new.figures and new.attribute == old.attribute:
        counted = set(new.terms) - new.figures
        if counted and counted in (set(old.terms) - old.figures, old.core - old.figures):
            return Verdict.REPLACES
    is_reversal = bool(old.rather_than) and (old.rather_than, old.core) == (new.core, new.rather_than)
    given_up = _rejected(new) if new.correction or new.changed else new.instead_of
    is_given_up = given_up == old.value or (given_up <= old.core and old.core - given_up <= new.core)
    if is_reversal or (given_up and is_given_up):
        return Verdict.REPLACES
    if new.correction and old_is_latest and same_kind(new, old) and not (new.addition or given_up):
        # A wrong guess must not cost someone an allergy, nor a claim whose kind is only its topic.
        is_alike = new.attribute == "likes" or (
            new.attribute is None and new.wording.split()[:2] == old.wording.split()[:2]
        )
        return Verdict.REPLACES if is_alike else Verdict.UNSURE
    return Verdict.COMPATIBLE
