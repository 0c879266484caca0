"""Settle memories that disagree, or ask the person."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta

from consolidation.strategies.candidates import rulings
from consolidation.strategies.interface import Group, Outcome, Survey
from profiles.conf import tuning
from profiles.index.cache import index_of
from profiles.index.opened import OpenMemory
from profiles.memory.history.undoing import spared
from profiles.memory.privacy.consent import outranks
from profiles.memory.writing.asking import was_answered
from profiles.memory.writing.judging import Ruling, Verdict, compare, same_kind
from profiles.models import Action, Question, Reason


def conflict(survey: Survey) -> Iterator[Group]:
    clashes = _clashes(survey)
    left_alone = spared(survey.profile, Action.REPLACED, {old for _new, old, _ruling in clashes})
    losers: dict[OpenMemory, dict[OpenMemory, float | None]] = defaultdict(dict)
    doubts: list[Group] = []
    gone: set[OpenMemory] = set()
    for new, old, ruling in clashes:
        if old.id in left_alone or gone & {new, old}:
            continue
        if ruling.verdict == Verdict.REPLACES and _outweighs(new, old):
            losers[new][old] = ruling.chance
            gone.add(old)
        else:
            doubts.append(Group(Outcome.ASKED, (new, old), Reason.CONFLICT, ruling.chance))
    yield from (group for group in doubts if gone.isdisjoint(group.memories))
    for new, olds in losers.items():
        yield Group(Outcome.REPLACED, (new, *olds), Reason.CONFLICT, min(filter(None, olds.values()), default=None))


def _outweighs(new: OpenMemory, old: OpenMemory) -> bool:
    """Within a rank, the older one's confidence halves for each span by which it is outdated."""
    spans = (new.said_at - old.said_at) / timedelta(days=max(tuning().outdated_days, 1))
    return outranks(new, old) and (new.rank != old.rank or new.confidence >= old.confidence * 0.5**spans)


def _clashes(survey: Survey) -> list[tuple[OpenMemory, OpenMemory, Ruling]]:
    """Newest first, without those that the person has been asked about."""
    questions = Question.objects.filter(profile=survey.profile, kind=Question.Kind.CONFLICT)
    asked = set(map(frozenset, questions.values_list("memory_id", "rival_id")))
    found = {(new, old): ruling for new, old, ruling in rulings(survey)}
    found |= {pair: compare(*pair, old_is_latest=True) for pair in _late_corrections(survey)}
    clashes = [
        (new, old, ruling)
        for (new, old), ruling in found.items()
        if ruling.verdict in (Verdict.REPLACES, Verdict.UNSURE)
        and not (new.content.rule or old.content.rule or {new.id, old.id} in asked)
        and not was_answered(survey.profile, new, old)
    ]
    return sorted(clashes, key=lambda clash: clash[0].said_at, reverse=True)


def _late_corrections(survey: Survey) -> Iterator[tuple[OpenMemory, OpenMemory]]:
    """Each "actually…" that arrived before the claim which it corrects.

    Any other was applied when it was written. Applied again, it would take the next claim of its kind too.
    """
    held, active = index_of(survey.profile).all(), set(survey.memories)
    applied = {memory.successor_id for memory in held}
    for new in survey.memories:
        if new.claim.correction and new.id not in applied:
            earlier = (old for old in held if old.said_at < new.said_at and same_kind(new.claim, old.claim))
            old = max(earlier, key=lambda memory: memory.said_at, default=None)
            is_late = old and old.created_at > new.created_at and old.id in survey.changed
            if old and is_late and old in active and old.content.scenes == new.content.scenes:
                yield new, old
