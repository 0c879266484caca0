"""Tell when a clause sets a known key for good, and when it only speaks of one."""

from dataclasses import dataclass, replace
from itertools import pairwise

from profiles.language.claims import SELF, subject_of
from profiles.language.clauses import Clause, Passage
from profiles.language.keys import KNOWN_KEYS, Setting
from profiles.language.mentions import Mention, mentions
from profiles.language.patterns import Patterns, patterns
from profiles.language.rules import spoken_rule
from profiles.language.terms import terms

LONGEST_WISH = 300


@dataclass(frozen=True)
class Wish:
    clause: Clause
    setting: Setting


def _keys(name: str) -> Patterns:
    return patterns("keys", name)


def wishes(passage: Passage) -> dict[int, list[Wish]]:
    """The settings chosen, by the number of the clause that chose them.

    A clause that is only for now, or only a refusal that a later clause completes, is there with no wish.
    """
    clauses = passage.clauses
    named = [
        mentions(clause.folded, clause.sentence) if len(clause.quote) <= LONGEST_WISH else [] for clause in clauses
    ]
    # "Keep it brief" alone is a wish. Beside a task, it is part of the task.
    has_task = passage.has_pasted_text or any(
        _has_task(clause, found) for clause, found in zip(clauses, named, strict=True)
    )
    found_wishes: dict[int, list[Wish]] = {}
    for number, (clause, found) in enumerate(zip(clauses, named, strict=True)):
        chosen = [mention for mention in found if not mention.refused]
        if found and _keys("one_off").search(clause.sentence) and not _keys("standing").search(clause.sentence):
            found_wishes[number] = []
        elif chosen and _is_lasting(clause, chosen, has_task=has_task):
            found_wishes[number] = _one_for_each(clause, chosen)
    settled = {wish.setting.name for each in found_wishes.values() for wish in each}
    for number, found in enumerate(named):
        if found and all(mention.setting.name in settled for mention in found):
            found_wishes.setdefault(number, [])
    return found_wishes


def is_conditional(folded: str) -> bool:
    return bool(_keys("conditional").search(folded))


def _other_terms(clause: Clause, found: list[Mention]) -> int:
    rest = clause.folded
    for mention in found:
        rest = rest[: mention.start] + " " * (mention.end - mention.start) + rest[mention.end :]
    return len(terms(_keys("bare").remove(_keys("standing").remove(rest))))


def _has_task(clause: Clause, found: list[Mention]) -> bool:
    if _keys("habit").match(clause.folded) or (
        not clause.is_question and patterns("claims", "about_self").match(clause.folded)
    ):
        return False
    return _other_terms(clause, found) > (2 if found else 0)


def _is_lasting(clause: Clause, chosen: list[Mention], *, has_task: bool) -> bool:
    folded = clause.folded
    if subject_of(folded) != SELF or _is_narrowed(clause, chosen):
        return False
    if clause.is_question and not _keys("polite_request").match(folded):
        return False
    if _keys("standing").search(clause.sentence) or _keys("habit").search(folded) or spoken_rule(clause.text):
        return True
    if patterns("grammar", "remember").search(clause.lead + folded):
        return True
    is_confirmation = any(mention.setting.key == "confirmBeforeAction" for mention in chosen)
    return is_confirmation or (not has_task and _other_terms(clause, chosen) <= 1)


def _is_narrowed(clause: Clause, chosen: list[Mention]) -> bool:
    """Whether it holds only sometimes, which makes it a rule. "When you write code" does not narrow a code style."""
    rule = spoken_rule(clause.text)
    if not rule:
        return is_conditional(clause.folded)
    is_of_code = rule.intents == ("code_generation",) and not rule.topic
    implied = (
        each.setting.key == "confirmBeforeAction" or (is_of_code and KNOWN_KEYS[each.setting.name].topic == "code")
        for each in chosen
    )
    return rule.is_taboo or (rule.is_conditional and not all(implied))


def _one_for_each(clause: Clause, chosen: list[Mention]) -> list[Wish]:
    """Cut "I prefer dark mode and metric units" in two, so that each half can be changed or deleted alone."""
    folded, borrowed = clause.folded, len(clause.subject)
    cuts = [(borrowed, borrowed)]
    groups = [[chosen[0]]]
    for before, mention in pairwise(chosen):
        if joints := [joint.span() for joint in _keys("conjunction").finditer(folded[before.end : mention.start])]:
            cuts.append((before.end + max(joints)[0], before.end + max(joints)[1]))
            groups.append([])
        groups[-1].append(mention)
    shared = _keys("habit").match(folded)
    found = []
    for group, ((_, start), (end, _)) in zip(groups, pairwise([*cuts, (len(folded), 0)]), strict=True):
        subject = clause.subject
        if start > borrowed:
            is_bare_value = shared and group[0].start == start and shared.end() <= chosen[0].start
            subject = clause.text[: chosen[0].start] if is_bare_value else ""
        offset = clause.start - borrowed
        part = replace(clause, start=offset + start, end=offset + end, quote=clause.text[start:end], subject=subject)
        found += [Wish(part, mention.setting) for mention in group]
    return found
