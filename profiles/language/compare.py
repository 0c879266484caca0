"""The one comparison of two claims. Similarity only finds the pairs to ask about."""

from enum import StrEnum

from profiles.language.claims import Claim
from profiles.language.reading import Subject
from profiles.language.terms import terms

MANY_VALUED = (None, "likes", "allergy", "has", "pregnancy")
USUALLY_SINGLE = ("job", "school", "industry")
TOOL = "uses:"
"""Starts the attributes of which a person may have several, and may exchange one for another."""
STATES = {
    "employer": ("employer", "job"),
    "job": ("employer", "job"),
    "has": ("has", "marriage"),
    "marriage": ("has",),
    **{attribute: (attribute,) for attribute in ("school", "uses:car", "pregnancy")},
}
"""Attributes that an event can begin or end without naming a value, each with those that it then bears on."""
SINGLE = (frozenset(terms("single")), frozenset(terms("单身")))


class Verdict(StrEnum):
    SAME = "same"
    REPLACES = "replaces"
    COMPATIBLE = "compatible"
    UNSURE = "unsure"


def compare(new: Claim, old: Claim, *, old_is_latest: bool = False) -> Verdict:
    """How a claim bears on one made before it, in the same scene.

    `old_is_latest` says that nothing of this kind was said in between, so that "actually…" can mean it.
    """
    if new.condition != old.condition:
        return Verdict.COMPATIBLE
    if new.setting or old.setting:
        return _settings(new, old)
    if new.wording == old.wording:
        return Verdict.SAME
    verdict = _of_one_subject(new, old, old_is_latest) if _has_subject_of(new, old) else Verdict.COMPATIBLE
    if verdict == Verdict.SAME and new.has_denial != old.has_denial:
        return Verdict.UNSURE
    return _ending(new, old) if verdict == Verdict.COMPATIBLE else verdict


def stance(claim: Claim) -> tuple[bool, bool] | None:
    """Two claims of one stance never clash, and are the same only in the same words or terms. None if it has none."""
    is_plain = claim.attribute in (None, "likes") and not (
        claim.setting or claim.refuses or claim.condition or claim.rejected or _gives_new_figure(claim)
    )
    return (claim.negated, claim.past) if is_plain and claim.negated == claim.has_denial else None


def same_kind(one: Claim, other: Claim) -> bool:
    return _has_subject_of(one, other) and one.attribute == other.attribute and bool(one.topics & other.topics)


def _has_subject_of(one: Claim, other: Claim) -> bool:
    if one.subject and other.subject:
        return one.subject == other.subject or one.subject.may_be(other.subject)
    return one.subject == other.subject


def _of_one_subject(new: Claim, old: Claim, old_is_latest: bool) -> Verdict:
    if new.past != old.past:
        is_over = new.past and new.negated == old.negated and _same_thing(new, old)
        return Verdict.REPLACES if is_over else Verdict.COMPATIBLE
    if new.attribute == old.attribute and (new.attribute or "").startswith("skill:"):
        return Verdict.COMPATIBLE if new.value == old.value else Verdict.REPLACES if new.changed else Verdict.UNSURE
    if new.negated != old.negated:
        return Verdict.COMPATIBLE if "has" in (new.attribute, old.attribute) else _opposed(new, old)
    if _same_terms(new, old) and (new.attribute == old.attribute or not (new.is_sure and old.is_sure)):
        is_same = (new.rejected, new.negations) == (old.rejected, old.negations)
        return Verdict.SAME if is_same else Verdict.COMPATIBLE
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
    """An event that names nothing of what it ends: "I quit my job" after "I work at Brill", or the other way round."""
    if old.attribute not in STATES.get(new.attribute or "", ()) or new.past or old.past or old.ended:
        return Verdict.COMPATIBLE
    (whose, holds), (old_whose, held) = _state(new), _state(old)
    if holds == held or not (whose.may_be(old_whose) if whose and old_whose else whose == old_whose):
        return Verdict.COMPATIBLE
    denial, affirmation = (old, new) if holds else (new, old)
    if denial.value and denial.attribute not in ("has", "marriage") and not denial.value <= set(affirmation.terms):
        return Verdict.COMPATIBLE
    if "marriage" in (new.attribute, old.attribute) and denial.value not in SINGLE:
        return Verdict.COMPATIBLE
    # "I've started at Brill" and then "I quit my job" may be one story, told backwards.
    may_have_followed = held and old.changed and not new.value and old.attribute != "has"
    is_one_of_several = held and old.attribute == "has" and old.value
    is_doubtful = old.is_compound or may_have_followed or is_one_of_several or (held and old.attribute == "job")
    return Verdict.REPLACES if new.is_plain and new.is_sure and old.is_sure and not is_doubtful else Verdict.UNSURE


def _state(claim: Claim) -> tuple[Subject | None, bool]:
    """Whose it is, and whether it holds. To be single is to have no partner."""
    if claim.attribute == "marriage" and claim.value in SINGLE and not claim.subject:
        return Subject("partner"), claim.negated
    return claim.subject, not claim.negated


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
    is_liking_against_doing = (one.attribute == "likes") != (other.attribute == "likes")
    return bool(one.terms) and one.terms == other.terms and not is_liking_against_doing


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
    if not (new.value and old.value):  # "we've moved house"
        return Verdict.UNSURE if old.value and new.changed and new.is_sure and old.is_sure else Verdict.COMPATIBLE
    if new.value == old.value:
        adds_nothing = len(set(new.terms) - set(old.terms) - new.value) <= 1 and len(new.terms) <= len(old.terms)
        return Verdict.SAME if adds_nothing or new.core == old.core or new.detail <= old.detail else Verdict.COMPATIBLE
    if new.addition and not is_marked:
        return Verdict.COMPATIBLE
    if not is_marked and (new.value < old.value or old.value < new.value or new.is_region != old.is_region):
        return Verdict.COMPATIBLE
    # A move would take the family in "I live in Leeds with my son" with it, and people live alone for a week.
    if (
        not (new.is_sure and old.is_sure)
        or (old.is_compound and new.attribute == "home")
        or new.attribute == "household"
    ):
        return Verdict.UNSURE
    # People have two jobs, and two sisters.
    is_doubtful = new.attribute in USUALLY_SINGLE or new.subject
    return Verdict.UNSURE if is_doubtful and not is_marked else Verdict.REPLACES


def _tools(new: Claim, old: Claim) -> Verdict:
    if not (new.value and old.value):
        return Verdict.COMPATIBLE
    if new.value == old.value:
        return Verdict.SAME if new.detail <= old.detail else Verdict.COMPATIBLE
    if new.rejected:
        return Verdict.REPLACES if new.rejected & old.value else Verdict.COMPATIBLE
    if new.addition or not (new.changed or new.correction):
        return Verdict.COMPATIBLE
    # "I use Windows at work now" may leave "I use Linux" true.
    return Verdict.REPLACES if new.detail <= old.detail else Verdict.UNSURE


def _gives_new_figure(claim: Claim) -> bool:
    return bool(claim.figures) and (claim.changed or claim.correction) and not claim.addition


def _many_valued(new: Claim, old: Claim, old_is_latest: bool) -> Verdict:
    if _gives_new_figure(new) and old.figures and old.figures != new.figures and new.attribute == old.attribute:
        counted = set(new.terms) - new.figures
        if counted and counted in (set(old.terms) - old.figures, old.core - old.figures):
            return Verdict.REPLACES
    is_reversal = bool(old.rejected) and (old.rejected, old.core) == (new.core, new.rejected)
    given_up = new.rejected if new.correction or new.changed else frozenset()
    is_given_up = given_up == old.value or (given_up <= old.core and old.core - given_up <= new.core)
    if is_reversal or (given_up and is_given_up):
        return Verdict.REPLACES
    if new.correction and old_is_latest and same_kind(new, old) and not (new.addition or given_up):
        # A wrong guess must not cost someone an allergy, nor a claim whose kind is only its topic.
        is_alike = new.attribute == "likes" or (
            new.attribute in (None, "has") and new.wording.split()[:2] == old.wording.split()[:2]
        )
        return Verdict.REPLACES if is_alike else Verdict.UNSURE
    return Verdict.COMPATIBLE
