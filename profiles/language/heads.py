"""Heads over sentence vectors and n-grams. `make heads` refits them."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from profiles.language.encoding.encoder import Vectors
from profiles.language.encoding.store import ENGLISH, MULTILINGUAL

FOLDER = Path(__file__).parent / "trained"
ENCODERS = [MULTILINGUAL, ENGLISH]


@dataclass(frozen=True, eq=False)
class Head:
    labels: np.ndarray
    bias: np.ndarray
    vector_weights: np.ndarray
    features: np.ndarray
    """Sorted hashes, one for each row of `feature_weights`."""
    feature_weights: np.ndarray

    def chances(self, vectors: Vectors, features: np.ndarray) -> dict[str, float]:
        """For each label by itself, the chance that it applies."""
        rows = np.minimum(np.searchsorted(self.features, features), len(self.features) - 1)
        known = self.feature_weights[rows[self.features[rows] == features]]
        logits = self.bias + vectors.joined() @ self.vector_weights
        logits += known.sum(axis=0, dtype=np.float32) * feature_scale(features)
        return dict(zip(self.labels.tolist(), (1 / (1 + np.exp(-logits))).tolist(), strict=True))


def likeliest(chances: dict[str, float]) -> str:
    return max(chances, key=chances.__getitem__)


def feature_scale(features: np.ndarray) -> float:
    return float(max(len(features), 1) ** -0.5)


@cache
def head(name: str) -> Head:
    return Head(**load(name))


def load(name: str) -> dict[str, np.ndarray]:
    with np.load(FOLDER / f"{name}.npz", allow_pickle=False) as file:
        arrays = {key: array.astype(np.float32) if array.dtype == np.float16 else array for key, array in file.items()}
    if (encoders := arrays.pop("encoders").tolist()) != ENCODERS:
        raise ValueError(f"The {name} head was fitted to {encoders}, not {ENCODERS}. Run `make heads`.")
    return arrays


def save(name: str, arrays: dict[str, np.ndarray]) -> None:
    small: dict[str, Any] = {
        key: array.astype(np.float16) if array.dtype.kind == "f" else array for key, array in arrays.items()
    }
    np.savez_compressed(FOLDER / f"{name}.npz", encoders=np.array(ENCODERS), **small)
