"""Settle memories that disagree, or ask the person."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta

from consolidation.strategies.candidates import pairs
from consolidation.strategies.interface import Group, Outcome, Survey
from profiles.conf import tuning
from profiles.index.cache import index_of
from profiles.index.opened import OpenMemory
from profiles.language.compare import Verdict, compare, same_kind
from profiles.memory.consent import outranks
from profiles.memory.undoing import spared
from profiles.models import Action, Question, Reason


def conflict(survey: Survey) -> Iterator[Group]:
    clashes = _clashes(survey)
    left_alone = spared(survey.profile, Action.REPLACED, {old for _new, old, _verdict in clashes})
    losers: dict[OpenMemory, list[OpenMemory]] = defaultdict(list)
    doubts: list[tuple[OpenMemory, OpenMemory]] = []
    gone: set[OpenMemory] = set()
    for new, old, verdict in clashes:
        if old.id in left_alone or gone & {new, old}:
            continue
        if verdict == Verdict.REPLACES and _outweighs(new, old):
            losers[new].append(old)
            gone.add(old)
        else:
            doubts.append((new, old))
    yield from (Group(Outcome.ASKED, pair, Reason.CONFLICT) for pair in doubts if gone.isdisjoint(pair))
    yield from (Group(Outcome.REPLACED, (new, *olds), Reason.CONFLICT) for new, olds in losers.items())


def _outweighs(new: OpenMemory, old: OpenMemory) -> bool:
    """Within a rank, the older one's confidence halves for each span by which it is outdated."""
    spans = (new.said_at - old.said_at) / timedelta(days=max(tuning().outdated_days, 1))
    return outranks(new, old) and (new.rank != old.rank or new.confidence >= old.confidence * 0.5**spans)


def _clashes(survey: Survey) -> list[tuple[OpenMemory, OpenMemory, Verdict]]:
    """Newest first, without those that the person has been asked about."""
    questions = Question.objects.filter(profile=survey.profile, kind=Question.Kind.CONFLICT)
    asked = set(map(frozenset, questions.values_list("memory_id", "rival_id")))
    candidates = dict.fromkeys(pairs(survey, tuning().conflict_similarity), False)
    candidates |= dict.fromkeys(_late_corrections(survey), True)
    clashes = [
        (new, old, verdict)
        for (new, old), is_latest in candidates.items()
        if (verdict := compare(new.claim, old.claim, old_is_latest=is_latest)) in (Verdict.REPLACES, Verdict.UNSURE)
        and not (new.content.rule or old.content.rule or {new.id, old.id} in asked)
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
