"""Run the network of the reader and the judge: the tuned encoder in int8, and training/model.py's heads in NumPy."""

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
        if len(self._heads["choices.bias"]) != sum(map(len, GROUPS.values())):
            raise ValueError(
                "The known keys or other labels differ from those that the reader learnt. Run make reader."
            )

    def encode(self, before: Sequence[Earlier], text: str, start: int = 0, end: int | None = None) -> Encoded | None:
        """None if there is nothing to read."""
        tokens: list[Token] = []
        states, first = [], 0
        for window in self._layout.windows(before, text, start, end):
            found, kept = self._states(window.tokens), window.own
            if not tokens:
                first, kept = kept.start, slice(0, kept.stop)
            tokens += window.tokens[kept]
            states.append(found[kept])
        return Encoded(tokens, np.concatenate(states), first) if tokens else None

    def tags(self, encoded: Encoded) -> np.ndarray:
        """For each token, the chance of each Tag."""
        return softmax(self._apply("tags", encoded.states))

    def parts(self, encoded: Encoded) -> np.ndarray:
        """For each token, the chance of each of PART_TAGS."""
        return softmax(self._apply("parts", encoded.states))

    def choices(self, encoded: Encoded, span: range) -> Chances:
        logits = self._apply("choices", np.maximum(self._apply("pooled", _pooled(encoded.states[span])), 0))
        return {
            group: dict(zip(labels, softmax(logits[slice(*PLACES[group])]).tolist(), strict=True))
            for group, labels in GROUPS.items()
        }

    def leans(self, encoded: Encoded, span: range) -> np.ndarray:
        """For each token, the chance of each Lean."""
        pairs = self._apply("pointing", _pooled(encoded.states[span])) + self._apply("pointed", encoded.states)
        return softmax(self._apply("leans", np.maximum(pairs, 0)))

    def fates(self, held: str, said: str) -> tuple[np.ndarray, list[Token], np.ndarray]:
        """The logit of each Fate, the memory's tokens, and the chance that each is of a part that ends."""
        tokens = self._layout.pair(held, said)
        states, turns = self._states(tokens), np.array([token.turn for token in tokens])
        pooled = np.concatenate([_pooled(states[turns == turn]) for turn in (0, 1)])
        logits = self._apply("fates", np.maximum(self._apply("paired", pooled), 0))
        cuts = softmax(self._apply("cuts", states[turns == 0]))[:, 1]
        return logits, [token for token in tokens if token.turn == 0], cuts

    def _states(self, tokens: list[Token]) -> np.ndarray:
        ids, segments = [token.id for token in tokens], [int(token.segment) for token in tokens]
        states: np.ndarray = np.array(self._model.forward_batch([ids], token_type_ids=[segments]).last_hidden_state)[0]
        return states

    def _apply(self, head: str, inputs: np.ndarray) -> np.ndarray:
        outputs: np.ndarray = inputs @ self._heads[f"{head}.weight"].T + self._heads[f"{head}.bias"]
        return outputs


def _pooled(states: np.ndarray) -> np.ndarray:
    return np.concatenate([states.mean(axis=0), states.max(axis=0)])


def softmax(logits: np.ndarray) -> np.ndarray:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    chances: np.ndarray = powers / powers.sum(axis=-1, keepdims=True)
    return chances
