"""Merge the wordings of one claim."""

from collections.abc import Iterator
from uuid import UUID

from consolidation.strategies.candidates import pairs
from consolidation.strategies.interface import Group, Outcome, Survey
from profiles.conf import tuning
from profiles.index.opened import OpenMemory
from profiles.language.compare import Verdict, compare
from profiles.memory.merging import audience
from profiles.memory.undoing import spared
from profiles.models import Action, Profile, Rank, Reason


def redundancy(survey: Survey) -> Iterator[Group]:
    twins = [pair for pair in pairs(survey, tuning().redundancy_similarity) if _may_merge(survey.profile, *pair)]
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
        yield Group(Outcome.MERGED, memories, Reason.REDUNDANCY)


def _may_merge(profile: Profile, one: OpenMemory, other: OpenMemory) -> bool:
    """Both ways round, since either may give the words, and the other's must add nothing to them."""
    return (
        compare(one.claim, other.claim) == compare(other.claim, one.claim) == Verdict.SAME
        and one.content.rule == other.content.rule
        and not one.rank == other.rank == Rank.SET
        and Rank.INFERRED not in (one.rank, other.rank)  # which lasts only as long as the behaviour behind it
        and audience(profile, one) == audience(profile, other)
    )
