"""Refit the heads that recall uses: `python -m training.heads`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from profiles.language.encoding.encoder import DIMENSIONS, Vectors
from profiles.language.encoding.pair import Encoders
from profiles.language.encoding.store import ModelStore
from profiles.language.features import text_features
from profiles.language.heads import Head, feature_scale, save
from profiles.language.labels import INTENTS, TOPICS
from training import notation
from training.pairs import fit_bearing
from training.requests import requests

FEATURE_WEIGHT = 1.5
"""How much the n-grams count beside a unit vector. It is folded into the saved weights."""


@dataclass(frozen=True)
class Example:
    vectors: Vectors
    features: np.ndarray
    labels: frozenset[str]


def fit(examples: Sequence[Example], labels: Sequence[str], *, slack: float, least_weight: float) -> Head:
    """One logistic regression a label. N-grams seen once, or whose weights stay under `least_weight`, are left out."""
    counts = Counter(feature for example in examples for feature in example.features.tolist())
    features = np.array(sorted(feature for feature, count in counts.items() if count > 1), np.uint32)
    vectors = sparse.csr_matrix(np.stack([example.vectors.joined() for example in examples]))
    matrix = sparse.hstack([vectors, _feature_matrix(examples, features)]).tocsr()
    models = [
        LogisticRegression(C=slack, solver="liblinear", dual=True, random_state=0, max_iter=1000).fit(
            matrix, [label in example.labels for example in examples]
        )
        for label in labels
    ]
    weights = np.concatenate([model.coef_ for model in models]).T.astype(np.float32)
    feature_weights = weights[2 * DIMENSIONS :] * FEATURE_WEIGHT
    feature_weights[np.abs(feature_weights) < least_weight] = 0
    kept = feature_weights.any(axis=1)
    return Head(
        labels=np.array(labels),
        bias=np.array([model.intercept_[0] for model in models], np.float32),
        vector_weights=weights[: 2 * DIMENSIONS],
        features=features[kept],
        feature_weights=feature_weights[kept],
    )


def _feature_matrix(examples: Sequence[Example], features: np.ndarray) -> sparse.csr_matrix:
    column = {feature: number for number, feature in enumerate(features.tolist())}
    cells = [
        (FEATURE_WEIGHT * feature_scale(example.features), row, column[feature])
        for row, example in enumerate(examples)
        for feature in example.features.tolist()
        if feature in column
    ]
    values, rows, columns = zip(*cells, strict=True)
    return sparse.csr_matrix((values, (rows, columns)), shape=(len(examples), len(features)))


def fit_all(encoders: Encoders) -> dict[str, Head]:
    asked = requests()
    about = [(request.text, request.topics) for request in asked] + [
        (example.words(span), topics)
        for example in notation.examples("fit")
        for span in example.statements
        if (topics := frozenset(label[1:] for label in span.labels if label[0] == "#"))
    ]
    texts = sorted({text for text, _ in about})
    print(f"Encoding {len(texts)} texts")
    vectors = dict(zip(texts, encoders.statements(texts), strict=True))

    def labelled(text: str, *labels: str) -> Example:
        return Example(vectors[text].best(), text_features(text), frozenset(labels))

    return {
        "topic": fit([labelled(text, *topics) for text, topics in about], TOPICS, slack=8, least_weight=0.15),
        "intent": fit([labelled(each.text, each.intent) for each in asked], INTENTS, slack=8, least_weight=0.1),
    }


if __name__ == "__main__":
    both = Encoders(ModelStore.from_environment())
    heads = fit_all(both)
    for name, fitted in {**heads, "bearing": fit_bearing(both, heads["topic"])}.items():
        save(name, vars(fitted))
        print(f"Saved {name}")
