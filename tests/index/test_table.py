from uuid import uuid4

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from profiles.index.cards import Card
from profiles.index.entries import Entry
from profiles.index.table import Table
from profiles.language.encoding.encoder import DIMENSIONS, Vectors
from profiles.language.labels import TOPICS

WORDS = ("cello", "kayak", "tulip", "curri")


def vectors(seed):
    return Vectors(*np.random.default_rng(seed).random((2, DIMENSIONS), np.float32))


def entry(words, seed):
    card = Card(" ".join(words), TOPICS[seed % len(TOPICS)], None, "", seed % 3 == 0, seed % 6 == 0, False, "")
    packed = vectors(seed).joined().astype("<f2")[: DIMENSIONS * (1 + seed % 2)].tobytes()
    return Entry(seed, uuid4(), "active", None, card, packed)


def scores(table):
    signals = table.signals(vectors(0), WORDS[:3])
    rows = np.column_stack([signals.cosine, signals.keyword, signals.topics])
    return np.array([row for _, row in sorted(zip(signals.memories, rows, strict=True))])


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.sets(st.sampled_from(WORDS)) | st.integers(0, 40), min_size=15, max_size=40))
def test_a_table_changed_in_place_scores_as_one_built_afresh(steps):
    changed, held = Table(), []
    for seed, step in enumerate(steps):
        if isinstance(step, set):
            held.append(entry(step, seed))
            changed.add(held[-1:])
        elif held:
            changed.discard(held.pop(step % len(held)))
        if seed % 5 == 0:
            scores(changed)
    fresh = Table()
    fresh.add(held)
    np.testing.assert_allclose(scores(changed), scores(fresh), rtol=1e-4)
