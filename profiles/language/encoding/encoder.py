"""Sentence vectors."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import ctranslate2
import numpy as np

from profiles.language.encoding.tokens import READERS

DIMENSIONS = 384
MAX_CHARACTERS = 2000


@dataclass(frozen=True, eq=False)
class Vectors:
    """What the encoders made of one text. Only English has an English vector."""

    multilingual: np.ndarray | None = None
    english: np.ndarray | None = None

    def joined(self) -> np.ndarray:
        """Both side by side, with zeros for one that is absent."""
        absent = np.zeros(DIMENSIONS, np.float32)
        return np.concatenate([absent if part is None else part for part in (self.multilingual, self.english)])

    def cosine(self, other: "Vectors") -> float:
        """By the English encoder if both have it, and 0 if they share no encoder."""
        for mine, theirs in ((self.english, other.english), (self.multilingual, other.multilingual)):
            if mine is not None and theirs is not None:
                return float(mine.astype(np.float32) @ theirs.astype(np.float32))
        return 0

    def best(self) -> "Vectors":
        """The one vector that serves this text best, which is all that a request is given."""
        return self if self.english is None else Vectors(english=self.english)


class Encoder:
    def __init__(self, folder: Path, tokenizer: str) -> None:
        self._tokenize = READERS[tokenizer](folder / tokenizer)
        # One thread a text: on sentences, more threads only add waiting.
        self._model = ctranslate2.Encoder(str(folder), intra_threads=1, inter_threads=min(os.cpu_count() or 1, 4))

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """A unit vector for each text: the mean of its tokens' last hidden states."""
        tokens = [self._tokenize(text[:MAX_CHARACTERS]) for text in texts]
        vectors = np.empty((len(texts), DIMENSIONS), np.float32)
        by_length = sorted(range(len(texts)), key=lambda row: len(tokens[row]))
        for start in range(0, len(texts), 16):
            batch = by_length[start : start + 16]
            states = np.asarray(self._model.forward_batch([tokens[row] for row in batch]).last_hidden_state)
            for row, state in zip(batch, states, strict=True):
                vectors[row] = state[: len(tokens[row])].mean(axis=0)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors
