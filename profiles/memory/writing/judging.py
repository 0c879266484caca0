"""How one memory bears on another: which pairs the judge reads, and what its chances come to.

Keys and identical words need no judge. Similarity only finds the pairs; it never decides.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from profiles.conf import judge, tuning
from profiles.index.cache import Index
from profiles.index.opened import OpenMemory
from profiles.language.claims import Claim
from profiles.language.clauses import split
from profiles.language.encoding.encoder import Vectors
from profiles.language.terms import keywords
from profiles.language.text import HAN
from profiles.models import Rank, Source

NEAREST = 12
MOST_STANDING, MOST_JUDGED = 3, 8
"""The judge reads the closest memories until so many were left standing, or so many were read."""
SPOKEN_SLACK = 0.3
"""People imply a change in words that have little in common with the fact. Notes and imports say it outright."""
POSTS = {"employer", "job", "school"}
FAMILIES = (POSTS, {"has", "marriage", "household", "pregnancy"})
"""Attributes of which one event may end another."""
INDEPENDENT = {"name", "age", "origin", "home", "phone", "email", "marriage", *POSTS}
"""A person has one of each, and to give one says nothing against another."""
AKIN = 0.3
AGREEMENT, RIVALRY, SILENCE = 3, 1.5, 1 / 7
"""The odds of an ending are multiplied by these where the reader finds one too, a second value, or no sign of one."""


class Verdict(StrEnum):
    SAME = "same"
    REPLACES = "replaces"
    COMPATIBLE = "compatible"
    UNSURE = "unsure"


@dataclass(frozen=True)
class Ruling:
    verdict: Verdict
    chance: float | None = None
    """The judge's, if it was asked."""
    may_be_same: bool = False
    """Too doubtful for a merge, but enough to carry a pause or a restriction over."""


Rivals = list[tuple[OpenMemory, Ruling]]
BOTH_HOLD = Ruling(Verdict.COMPATIBLE)


def nearest(index: Index, text: str, vectors: Vectors) -> list[OpenMemory]:
    """Current memories, the closest first."""
    signals = index.signals(vectors, keywords(text))
    return [signals.memories[row] for row in np.argsort(-(signals.cosine + signals.keyword / 2))[:NEAREST]]


def nearby(index: Index, memory: OpenMemory) -> list[OpenMemory]:
    """Those that this one may repeat or contradict."""
    suspects = filter(None, map(index.get, memory.said_in.suspects if memory.said_in else ()))
    found = [*nearest(index, memory.text, memory.vectors), *suspects]
    return found + [other for attribute in met_attributes(memory.claim) for other in index.group(attribute)]


def met_attributes(claim: Claim) -> set[str]:
    own = {claim.attribute} if claim.attribute and (claim.attribute != "likes" or claim.correction) else set()
    return own.union(*(each for each in FAMILIES if claim.attribute in each), (each.name for each in claim.refuses))


def foresee(index: Index, memories: list[OpenMemory]) -> None:
    """Has the judge read what writing these will ask of it, so that the lock is not held meanwhile."""
    for number, memory in enumerate(memories):
        verdicts(memory, [*dict.fromkeys(nearby(index, memory)), *memories[:number]])


def verdicts(memory: OpenMemory, others: list[OpenMemory], *, settled: bool = False) -> Rivals:
    """Each of the others, given oldest first, that does not simply hold beside this one. The newer is the news.

    One that is `settled` has had its "actually…" applied, which must not take a second memory. Those come by the
    thousand, so the judge reads further for them only if they tell of a change.
    """
    earlier = [other for other in others if other.said_at <= memory.said_at]
    latest = next((other for other in reversed(earlier) if same_kind(memory.claim, other.claim)), None)
    pairs = {other: (memory, other) if other.said_at <= memory.said_at else (other, memory) for other in others}
    found = {other: _by_form(*pair, old_is_latest=other is latest and not settled) for other, pair in pairs.items()}
    to_stand = 1 if settled and not memory.claim.tells_of_change else MOST_STANDING
    waiting = closest(memory, (other for other in others if not found[other]))[:MOST_JUDGED]
    while batch := waiting[:to_stand]:
        del waiting[:to_stand]
        judge().weigh_at_once([(_words(old), _news(new)) for new, old in (pairs[other] for other in batch)])
        for other in batch:
            ruling = found[other] = _by_judge(*pairs[other])
            to_stand -= ruling.verdict == Verdict.COMPATIBLE
    return [(other, ruling) for other, ruling in found.items() if ruling and ruling != BOTH_HOLD]


def compare(new: OpenMemory, old: OpenMemory, *, old_is_latest: bool = False) -> Ruling:
    """`old_is_latest` says that nothing of this kind was said in between, so that "actually…" can mean it."""
    return _by_form(new, old, old_is_latest=old_is_latest) or _by_judge(new, old)


def closest(memory: OpenMemory, others: Iterable[OpenMemory]) -> list[OpenMemory]:
    """Those that are worth the judge's time, the likeliest first."""
    claim, suspects = memory.claim, memory.said_in.suspects if memory.said_in else ()
    terms, attributes = set(claim.terms), met_attributes(claim)

    def closeness(other: OpenMemory) -> float:
        shared = len(terms.intersection(other.claim.terms)) / max(min(len(terms), len(other.claim.terms)), 1)
        is_alike = other.claim.attribute in attributes and _may_share_subject(claim, other.claim)
        return memory.vectors.cosine(other.vectors) + 0.2 * shared + 0.3 * is_alike + (other.id in suspects)

    floor = tuning().conflict_similarity - SPOKEN_SLACK * (memory.source == Source.SPEECH)
    scores = {other: score for other in others if (score := closeness(other)) >= floor}
    return sorted(scores, key=scores.__getitem__, reverse=True)


def rest_of(old: OpenMemory, new: OpenMemory) -> str:
    """What still holds of a memory of which the newer ends only a part."""
    is_plain = not (old.content.setting or old.content.rule)
    return judge().weigh(old.text, _news(new)).rest_of(old.text) if is_plain else ""


def same_kind(one: Claim, other: Claim) -> bool:
    return _may_share_subject(one, other) and one.attribute == other.attribute and bool(one.topics & other.topics)


def _by_form(newer: OpenMemory, older: OpenMemory, *, old_is_latest: bool) -> Ruling | None:
    new, old = newer.claim, older.claim
    if new.condition != old.condition:
        return BOTH_HOLD
    if new.setting and old.setting:
        is_apart = new.setting.name != old.setting.name or (
            new.languages and old.languages and not new.languages & old.languages
        )
        return BOTH_HOLD if is_apart else Ruling(Verdict.SAME if new.setting == old.setting else Verdict.REPLACES)
    if old.setting in new.refuses or new.setting in old.refuses:
        return Ruling(Verdict.REPLACES)
    if new.wording == old.wording:
        return BOTH_HOLD if new.setting or old.setting else Ruling(Verdict.SAME)
    if Rank.INFERRED in (newer.rank, older.rank) and (new.setting or old.setting):
        # Without a key, a statement speaks to a habit only by naming it: "I don't use npm any more".
        is_named = old.setting and newer.rank > older.rank and keywords(old.setting.value) & newer.keywords
        return None if is_named and (new.tells_of_change or new.negated) else BOTH_HOLD
    is_meant = new.correction and old_is_latest and new.attribute == "likes" and new.negated == old.negated
    return Ruling(Verdict.REPLACES) if is_meant and new.terms != old.terms else None


def _by_judge(new: OpenMemory, old: OpenMemory) -> Ruling:
    rates, held = tuning(), _words(old)
    finding, by_readings = judge().weigh(held, _news(new)), _by_readings(new, old)
    odds = _odds(new, old, by_readings)
    if (
        _weighted(finding.ends, min(odds, RIVALRY)) >= rates.doubt_chance
        and _may_end(new, old)
        and by_readings not in (Verdict.SAME, Verdict.COMPATIBLE)
    ):
        ends = _weighted(finding.ends, odds)
        is_sure = ends >= rates.ending_chance and not (finding.cut and not finding.rest_of(held))
        return Ruling(Verdict.REPLACES if is_sure and not _is_guarded(new, old) else Verdict.UNSURE, ends)
    # The turn may restate one thing and tell another, so the statement must agree.
    same = finding.same if finding.same < AKIN / 3 else (finding.same + judge().weigh(held, _words(new)).same) / 2
    same = (1 + same) / 2 if by_readings == Verdict.SAME else same
    if same < AKIN or _tells_more(new.claim, old.claim):
        return BOTH_HOLD
    is_same = same >= rates.same_chance and not new.content.setting and new.content.rule == old.content.rule
    return Ruling(Verdict.SAME if is_same else Verdict.COMPATIBLE, same, may_be_same=True)


def _odds(newer: OpenMemory, older: OpenMemory, by_readings: Verdict) -> float:
    # "I'm in Rome now, where should I eat?" may only set the scene.
    is_aside = newer.said_in and any(clause.is_question for clause in split(newer.said_in.turn).clauses)
    if by_readings == Verdict.REPLACES:
        return 1 if is_aside else AGREEMENT
    new, old, is_sure = newer.claim, older.claim, older.content.reading.is_sure
    if is_sure and old.attribute and old.attribute != "likes":
        is_rival = new.attribute == old.attribute in INDEPENDENT and new.value != old.value and not is_aside
        return RIVALRY if is_rival and newer.content.reading.is_sure else 1
    return 1 if new.tells_of_change else SILENCE


def _weighted(chance: float, odds: float) -> float:
    return odds * chance / (1 + (odds - 1) * chance)


def _by_readings(newer: OpenMemory, older: OpenMemory) -> Verdict:
    """The reader's second opinion."""
    new, old = newer.claim, older.claim
    if new.terms == old.terms and new.negated != old.negated:
        return Verdict.REPLACES
    if not (
        new.attribute
        and old.attribute
        and older.content.reading.is_sure
        and (newer.content.reading.is_sure or new.changed)
    ):
        return Verdict.UNSURE
    if new.attribute != old.attribute:
        if (
            {new.attribute, old.attribute} <= {"employer", "job"}
            and new.changed
            and "also" not in newer.content.reading.flags
        ):
            return Verdict.REPLACES
        is_news = new.tells_of_change or (newer.said_in and older.id in newer.said_in.suspects)
        is_apart = {new.attribute, old.attribute} <= INDEPENDENT and not {new.attribute, old.attribute} <= POSTS
        return Verdict.COMPATIBLE if is_apart and not is_news else Verdict.UNSURE
    if not (old.value and _may_share_subject(new, old)) or old.negated or old.past or new.past:
        return Verdict.UNSURE
    if new.negated:
        return Verdict.REPLACES if new.value <= old.value else Verdict.UNSURE
    if new.value == old.value:
        is_bare = len(set(new.terms) - set(old.terms)) <= 1 and new.attribute in INDEPENDENT
        return Verdict.SAME if is_bare else Verdict.UNSURE
    has_moved_on = new.changed or new.correction or new.attribute in ("home", "name", "age")
    is_single = new.attribute in INDEPENDENT or new.attribute.startswith("uses:")
    return Verdict.REPLACES if new.value and has_moved_on and is_single else Verdict.UNSURE


def _may_end(new: OpenMemory, old: OpenMemory) -> bool:
    """What holds for a while leaves the lasting fact, a country its city, and one relative another."""
    if new.expires_at and new.content.reading.lasts and not old.expires_at:
        return False
    one, other = new.claim, old.claim
    is_wider = one.attribute == other.attribute == "home" and one.is_region != other.is_region
    if is_wider and not (one.changed or one.correction or one.negated):
        return False
    is_settled = one.subject and other.subject and one.subject.name and other.subject.name and not one.correction
    return not is_settled or one.attribute == "has" or _may_share_subject(one, other)


def _is_guarded(new: OpenMemory, old: OpenMemory) -> bool:
    """These are only ever asked about."""
    is_theirs = old.content.pinned or old.rank == Rank.SET or (old.is_binding and not new.is_their_word)
    return old.claim.attribute == "allergy" or (is_theirs and new.rank != Rank.SET)


def _tells_more(new: Claim, old: Claim) -> bool:
    """Another figure, name, allergy or duty, or one word exchanged, is no restatement, however alike they are."""
    if old.figures and not new.figures <= old.figures:
        return True
    if bool(HAN.search(new.wording)) != bool(HAN.search(old.wording)):
        return False
    names = {claim.subject.name.casefold() for claim in (new, old) if claim.subject and claim.subject.name}
    is_another_allergy = new.attribute == "allergy" and new.value and not new.value <= set(old.terms)
    is_another_duty = new.attribute in POSTS and new.value == old.value and len(set(new.terms) - set(old.terms)) > 1
    differences = [
        not (one.startswith(other) or other.startswith(one)) for one, other in zip(new.terms, old.terms, strict=False)
    ]
    is_variant = len(new.terms) == len(old.terms) > 2 and sum(differences) == 1
    return len(names) > 1 or bool(is_another_allergy) or is_variant or is_another_duty


def _may_share_subject(one: Claim, other: Claim) -> bool:
    if one.subject and other.subject:
        return one.subject == other.subject or one.subject.may_be(other.subject)
    return one.subject == other.subject


def _words(memory: OpenMemory) -> str:
    return memory.content.rule.instruction if memory.content.rule else memory.text


def _news(memory: OpenMemory) -> str:
    return memory.said_in.turn if memory.said_in and not memory.content.rule else _words(memory)
