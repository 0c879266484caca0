"""Merge the wordings of one claim."""

from collections.abc import Iterator
from itertools import permutations
from uuid import UUID

from consolidation.strategies.candidates import rulings
from consolidation.strategies.interface import Group, Outcome, Survey
from profiles.conf import tuning
from profiles.index.opened import OpenMemory
from profiles.memory.history.merging import audience
from profiles.memory.history.undoing import spared
from profiles.memory.writing.judging import Verdict, compare
from profiles.models import Action, Profile, Rank, Reason


def redundancy(survey: Survey) -> Iterator[Group]:
    twins = {
        (new, old): ruling.chance
        for new, old, ruling in rulings(survey)
        if ruling.verdict == Verdict.SAME and _may_merge(survey.profile, new, old)
    }
    left_alone = spared(survey.profile, Action.MERGED, {memory for pair in twins for memory in pair})
    wordings: dict[UUID, tuple[OpenMemory, ...]] = {}
    for new, old in twins:
        ours, theirs = wordings.get(new.id, (new,)), wordings.get(old.id, (old,))
        if ours is theirs or left_alone & {new.id, old.id}:
            continue
        # Sameness does not carry over: two claims can each match a third, and not each other.
        if all(_may_merge(survey.profile, one, other) for one in ours for other in theirs):
            joined = ours + theirs
            wordings |= {memory.id: joined for memory in joined}
    for memories in dict.fromkeys(wordings.values()):
        chances = (twins.get(pair) for pair in permutations(memories, 2))
        yield Group(Outcome.MERGED, memories, Reason.REDUNDANCY, min(filter(None, chances), default=None))


def _may_merge(profile: Profile, one: OpenMemory, other: OpenMemory) -> bool:
    """Both ways round, since either may give the words, and the other's must add nothing to them."""
    is_keyed = one.content.setting is not None
    return (
        (is_keyed or one.vectors.cosine(other.vectors) >= tuning().redundancy_similarity)
        and one.content.rule == other.content.rule
        and not one.rank == other.rank == Rank.SET
        and Rank.INFERRED not in (one.rank, other.rank)  # which lasts only as long as the behaviour behind it
        and audience(profile, one) == audience(profile, other)
        and compare(one, other).verdict == compare(other, one).verdict == Verdict.SAME
    )
