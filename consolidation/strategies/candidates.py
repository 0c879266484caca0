"""Find the pairs that are worth comparing, without comparing every pair."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

import numpy as np

from consolidation.strategies.interface import Survey
from profiles.conf import tuning
from profiles.index.opened import OpenMemory
from profiles.language.claims import Claim
from profiles.language.compare import MANY_VALUED
from profiles.memory.ledger import NEAREST


def pairs(survey: Survey, similarity: float) -> list[tuple[OpenMemory, OpenMemory]]:
    """Newer and older, the newest first. They have the same scenes, and at least one has changed."""
    memories = survey.memories
    changed = [row for row, memory in enumerate(memories) if memory.id in survey.changed]
    if not changed:
        return []
    found = {
        (max(pair), min(pair))
        for search in (_similar(memories, changed, similarity), _about_one_thing(memories, changed))
        for pair in search
    }
    return [
        (memories[new], memories[old])
        for new, old in sorted(found, reverse=True)
        if new != old and memories[new].content.scenes == memories[old].content.scenes
    ]


def _similar(memories: list[OpenMemory], changed: list[int], similarity: float) -> Iterator[tuple[int, int]]:
    """Each batch is set against all that is held, so duplicates in different batches meet."""
    multilingual, english = np.hsplit(np.array([memory.vectors.joined() for memory in memories], np.float32), 2)
    has_english, size = np.count_nonzero(english, axis=1) > 0, tuning().consolidation_batch
    for start in range(0, len(changed), size):
        batch = changed[start : start + size]
        cosines = english[batch] @ english.T
        if not has_english.all():
            cosines = np.where(np.outer(has_english[batch], has_english), cosines, multilingual[batch] @ multilingual.T)
        for row, cosine in zip(batch, cosines, strict=True):
            close = np.flatnonzero(cosine >= similarity)
            if len(close) > NEAREST:
                close = close[np.argpartition(cosine[close], -NEAREST)[-NEAREST:]]
            yield from ((row, other) for other in close.tolist())


def _about_one_thing(memories: list[OpenMemory], changed: list[int]) -> Iterator[tuple[int, int]]:
    holders = defaultdict(list)
    for row, memory in enumerate(memories):
        for thing in _things(memory.claim):
            holders[thing].append(row)
    for row in changed:
        for thing in _things(memories[row].claim):
            yield from ((row, other) for other in holders[thing])


def _things(claim: Claim) -> set[Hashable]:
    """Its attribute, if that holds one value. A person has thousands of likes, so those meet by what is liked."""
    things: set[Hashable] = {claim.wording, *(setting.name for setting in claim.refuses)}
    things |= {frozenset(claim.terms), claim.core, claim.value, claim.rather_than, claim.instead_of}
    if claim.attribute not in MANY_VALUED:
        things.add(claim.attribute)
    return {(claim.subject, thing) for thing in things if thing}
