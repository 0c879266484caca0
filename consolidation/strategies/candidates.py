"""Find the pairs that are worth the judge's time, without comparing every pair."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import chain

import numpy as np

from consolidation.strategies.interface import Survey
from profiles.conf import tuning
from profiles.index.opened import OpenMemory
from profiles.memory.writing.judging import NEAREST, Ruling, met_attributes, verdicts


def rulings(survey: Survey) -> list[tuple[OpenMemory, OpenMemory, Ruling]]:
    """Newer and older, the newest first, where they do not simply both hold.

    They have the same scenes, and at least one has changed. Each is judged as it would be if it were written now.
    """
    memories = survey.memories
    changed = [row for row, memory in enumerate(memories) if memory.id in survey.changed]
    earlier: dict[int, set[int]] = defaultdict(set)
    for pair in chain(_similar(memories, changed), _of_one_kind(memories, changed)) if changed else ():
        old, new = sorted(pair)
        if new != old and memories[new].content.scenes == memories[old].content.scenes:
            earlier[new].add(old)
    return [
        (memories[new], old, ruling)
        for new in sorted(earlier, reverse=True)
        for old, ruling in reversed(
            verdicts(memories[new], [memories[row] for row in sorted(earlier[new])], settled=True)
        )
    ]


def _similar(memories: list[OpenMemory], changed: list[int]) -> Iterator[tuple[int, int]]:
    """Each batch is set against all that is held, so duplicates in different batches meet."""
    multilingual, english = np.hsplit(np.array([memory.vectors.joined() for memory in memories], np.float32), 2)
    has_english, size = np.count_nonzero(english, axis=1) > 0, tuning().consolidation_batch
    for start in range(0, len(changed), size):
        batch = changed[start : start + size]
        cosines = english[batch] @ english.T
        if not has_english.all():
            cosines = np.where(np.outer(has_english[batch], has_english), cosines, multilingual[batch] @ multilingual.T)
        for row, cosine in zip(batch, cosines, strict=True):
            nearest = np.argpartition(-cosine, min(NEAREST, len(cosine) - 1))[: NEAREST + 1]
            yield from ((row, other) for other in nearest.tolist())


def _of_one_kind(memories: list[OpenMemory], changed: list[int]) -> Iterator[tuple[int, int]]:
    """The latest few in the same words, or of an attribute that it may end."""
    holders: dict[Hashable, list[int]] = defaultdict(list)
    for row, memory in enumerate(memories):
        holders[memory.claim.attribute].append(row)
        holders[(memory.claim.wording,)].append(row)
    for row in changed:
        claim = memories[row].claim
        for kind in (*met_attributes(claim), (claim.wording,)):
            yield from ((row, other) for other in holders[kind][-NEAREST:])
