"""Find the pairs that are worth comparing, without comparing every pair."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import chain

import numpy as np

from consolidation.strategies.interface import Survey
from profiles.conf import tuning
from profiles.index.opened import OpenMemory
from profiles.language.claims import Claim
from profiles.language.compare import MANY_VALUED, STATES, stance
from profiles.memory.ledger import NEAREST


def pairs(survey: Survey, similarity: float) -> list[tuple[OpenMemory, OpenMemory]]:
    """Newer and older, the newest first. They have the same scenes, and at least one has changed."""
    memories = survey.memories
    changed = [row for row, memory in enumerate(memories) if memory.id in survey.changed]
    if not changed:
        return []
    met = chain(_similar(memories, changed, similarity), _about_one_thing(memories, changed))
    found = {(max(pair), min(pair)) for pair in met}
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
    """A hundred ways of liking chess are not compared with each other, only with what could gainsay them."""
    twins: dict[Hashable, list[int]] = defaultdict(list)
    holders: dict[Hashable, dict[Hashable, list[int]]] = defaultdict(lambda: defaultdict(list))
    for row, memory in enumerate(memories):
        for words in _words(memory.claim):
            twins[words].append(row)
        for thing in _things(memory.claim):
            holders[thing][stance(memory.claim)].append(row)
    for row in changed:
        claim = memories[row].claim
        met, ours = [twins[words] for words in _words(claim)], stance(claim)
        for thing in _things(claim):
            met += (rows for theirs, rows in holders[thing].items() if ours is None or ours != theirs)
        yield from ((row, other) for other in chain(*met))


def _words(claim: Claim) -> set[Hashable]:
    return {(bool(claim.subject), words) for words in (claim.wording, claim.terms) if words}


def _things(claim: Claim) -> set[Hashable]:
    """Its attribute, if that holds one value. A person has thousands of likes, so those meet by what is liked."""
    things: set[Hashable] = {setting.name for setting in claim.refuses}
    things |= {frozenset(claim.terms), claim.core, claim.value, claim.rejected}
    if claim.attribute not in MANY_VALUED:
        things.add(claim.attribute)
    return {(bool(claim.subject), thing) for thing in things if thing} | {*STATES.get(claim.attribute or "", ())}
