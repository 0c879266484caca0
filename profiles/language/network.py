"""Run the reader's network: the tuned encoder in int8, and its heads in NumPy. training/model.py is its twin."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import ctranslate2
import numpy as np
from safetensors import safe_open

from profiles.language.encoding.store import MULTILINGUAL, READER, TUNED_READER, ModelStore
from profiles.language.encoding.tokens import SENTENCE_PIECES
from profiles.language.outputs import GROUPS
from profiles.language.windows import Earlier, Layout, Token

Chances = dict[str, dict[str, float]]
"""For each of GROUPS, the chance of each of its labels."""
PLACES = dict(zip(GROUPS, pairwise([0, *accumulate(map(len, GROUPS.values()))]), strict=True))


@dataclass(frozen=True, eq=False)
class Encoded:
    """The tokens of the earlier turns, and then those of the turn that is read, with a state for each."""

    tokens: list[Token]
    states: np.ndarray
    first: int
    """Where the turn's own begin."""


class Network:
    def __init__(self, store: ModelStore) -> None:
        folder = store.folder(READER)
        self._layout = Layout(store.folder(MULTILINGUAL) / SENTENCE_PIECES)
        self._model = ctranslate2.Encoder(str(folder), intra_threads=1, inter_threads=min(os.cpu_count() or 1, 4))
        with safe_open(TUNED_READER, "numpy") as file:
            names = [name for name in file.keys() if name.startswith("heads.")]  # noqa: SIM118 - it is no dict
            self._heads = {name.removeprefix("heads."): file.get_tensor(name).astype(np.float32) for name in names}

    def encode(self, before: Sequence[Earlier], text: str, start: int = 0, end: int | None = None) -> Encoded | None:
        """None if there is nothing to read."""
        tokens: list[Token] = []
        states, first = [], 0
        for window in self._layout.windows(before, text, start, end):
            ids, segments = [token.id for token in window.tokens], [int(token.segment) for token in window.tokens]
            found = np.array(self._model.forward_batch([ids], token_type_ids=[segments]).last_hidden_state)[0]
            kept = window.own
            if not tokens:
                first, kept = kept.start, slice(0, kept.stop)
            tokens += window.tokens[kept]
            states.append(found[kept])
        return Encoded(tokens, np.concatenate(states), first) if tokens else None

    def tags(self, encoded: Encoded) -> np.ndarray:
        """For each token, the chance of each Tag."""
        return _softmax(self._apply("tags", encoded.states))

    def parts(self, encoded: Encoded) -> np.ndarray:
        """For each token, the chance of each of PART_TAGS."""
        return _softmax(self._apply("parts", encoded.states))

    def choices(self, encoded: Encoded, span: range) -> Chances:
        logits = self._apply("choices", np.maximum(self._apply("pooled", _pooled(encoded, span)), 0))
        return {
            group: dict(zip(labels, _softmax(logits[slice(*PLACES[group])]).tolist(), strict=True))
            for group, labels in GROUPS.items()
        }

    def leans(self, encoded: Encoded, span: range) -> np.ndarray:
        """For each token, the chance of each Lean."""
        pairs = self._apply("pointing", _pooled(encoded, span)) + self._apply("pointed", encoded.states)
        return _softmax(self._apply("leans", np.maximum(pairs, 0)))

    def _apply(self, head: str, inputs: np.ndarray) -> np.ndarray:
        outputs: np.ndarray = inputs @ self._heads[f"{head}.weight"].T + self._heads[f"{head}.bias"]
        return outputs


def _pooled(encoded: Encoded, span: range) -> np.ndarray:
    states = encoded.states[span.start : span.stop]
    return np.concatenate([states.mean(axis=0), states.max(axis=0)])


def _softmax(logits: np.ndarray) -> np.ndarray:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    chances: np.ndarray = powers / powers.sum(axis=-1, keepdims=True)
    return chances
