"""Whether words are on a subject that someone names, such as "my health". `make heads` refits this.

The corpus has many subjects, each with a direction in which its sentences lie: by meaning, topic, whose they are, kind
of sensitivity and attribute. A phrase takes the directions of the subjects whose names are most like it.
"""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

import numpy as np

from profiles.language.encoding.encoder import Vectors
from profiles.language.heads import load
from profiles.language.labels import ATTRIBUTES, ROLES, SENSITIVITIES, TOPICS

FACETS = (
    *TOPICS,
    *(f"@{role}" for role in ROLES),
    *(f"!{kind}" for kind in SENSITIVITIES),
    *(f"={attribute}" for attribute in ATTRIBUTES),
)
COLUMNS = {facet: column for column, facet in enumerate(FACETS)}
FACET_WEIGHT = 0.2
SHARPNESS = 25


@dataclass(frozen=True, eq=False)
class Aimed:
    """A phrase, ready to be set beside many texts."""

    vectors: Vectors
    direction: np.ndarray
    familiarity: float
    """Its cosine with the likest name that the corpus has."""

    def evidence(self, vectors: Vectors, facets: Collection[str]) -> np.ndarray:
        along, known = float(self.direction @ features(vectors, facets)), self.familiarity
        by_english = float(self.vectors.english is not None and vectors.english is not None)
        cosine = self.vectors.cosine(vectors)
        return np.array(
            [
                along,
                along * known,
                along * known**4,
                cosine,
                cosine * known,
                cosine * by_english,
                by_english,
                known,
                known**4,
                1,
            ]
        )


@dataclass(frozen=True, eq=False)
class Coverage:
    names: np.ndarray
    """The multilingual vector of each name."""
    subjects: np.ndarray
    """For each name, its row of `directions`."""
    directions: np.ndarray
    weights: np.ndarray
    """Of the evidence."""

    def aimed(self, phrase: Vectors) -> Aimed:
        cosines = self.names @ phrase.joined()[: self.names.shape[1]]
        shares = np.exp(SHARPNESS * (cosines - cosines.max()))
        by_subject = np.bincount(self.subjects, shares / shares.sum(), len(self.directions))
        return Aimed(phrase, by_subject.astype(np.float32) @ self.directions, float(cosines.max()))

    def chance(self, aimed: Aimed, vectors: Vectors, facets: Collection[str]) -> float:
        return float(1 / (1 + np.exp(-self.weights @ aimed.evidence(vectors, facets))))


def features(vectors: Vectors, facets: Collection[str]) -> np.ndarray:
    marks = np.zeros(len(FACETS) + 1, np.float32)
    marks[[COLUMNS[facet] for facet in facets if facet in COLUMNS]], marks[-1] = FACET_WEIGHT, 1
    return np.concatenate([vectors.joined(), marks])


@cache
def coverage() -> Coverage:
    return Coverage(**load("coverage"))
