"""Refit every head from the examples: `python -m training.fit`."""

import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from profiles.language.clauses import Clause, split
from profiles.language.encoding.encoder import DIMENSIONS, Vectors
from profiles.language.encoding.pair import Encoders
from profiles.language.encoding.store import ModelStore
from profiles.language.features import clause_features, text_features
from profiles.language.heads import Head, feature_scale, save
from profiles.language.labels import INTENTS, TOPICS, Section
from profiles.language.lasting import is_candidate
from profiles.language.patterns import patterns
from training import corpus
from training.pairs import fit_bearing

FEATURE_WEIGHT = 1.5
"""How much the n-grams count beside a unit vector. It is folded into the saved weights."""
NETWORK_SCALE = 4
NETWORK_SHARE = 0.3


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
        hidden_weights=np.zeros((2 * DIMENSIONS, 0)),
        hidden_bias=np.zeros(0),
        output_weights=np.zeros((0, len(labels))),
    )


def with_hidden_layer(linear: Head, examples: Sequence[Example]) -> Head:
    """Averages a one-label head with two small networks, which see what no single direction in the vectors shows."""
    vectors = np.stack([example.vectors.joined() for example in examples]) * NETWORK_SCALE
    truths = [bool(example.labels) for example in examples]
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # stopping early is the regulariser
        networks = [
            MLPClassifier((64,), alpha=0.01, max_iter=15, random_state=seed).fit(vectors, truths) for seed in range(2)
        ]
    share, rest = NETWORK_SHARE / len(networks), 1 - NETWORK_SHARE
    return replace(
        linear,
        bias=rest * linear.bias + share * sum(network.intercepts_[1] for network in networks),
        vector_weights=rest * linear.vector_weights,
        feature_weights=rest * linear.feature_weights,
        hidden_weights=np.hstack([network.coefs_[0] for network in networks]) * NETWORK_SCALE,
        hidden_bias=np.hstack([network.intercepts_[0] for network in networks]),
        output_weights=np.vstack([network.coefs_[1] for network in networks]) * share,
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


def labelled_clauses(message: corpus.Message) -> Iterator[tuple[Clause, np.ndarray, bool]]:
    """Each clause that the head would be asked about, but for the dependent tail of a longer statement."""
    clauses = split(message.text).clauses
    for number, clause in enumerate(clauses):
        spans = [span for span in message.spans if span.start < clause.end and clause.start < span.end]
        inside = sum(min(span.end, clause.end) - max(span.start, clause.start) for span in spans)
        is_tail = any(number and span.start < clauses[number - 1].end for span in spans)
        if is_candidate(clause) and not is_tail and (not spans or inside >= 0.4 * len(clause.quote)):
            yield clause, clause_features(clauses, number), bool(spans)


def fit_all(encoders: Encoders) -> dict[str, Head]:
    messages = corpus.messages(corpus.FOLDER / "examples" / "messages")
    requests = corpus.requests(corpus.FOLDER / "examples" / "requests")
    clauses = [
        found for message in messages + corpus.introductions(messages, 250) for found in labelled_clauses(message)
    ]
    # A request is nothing lasting, except where it opens by saying something of the asker.
    asked = (found for request in requests for found in labelled_clauses(corpus.Message("request", request.text, ())))
    clauses += [found for found in asked if not patterns("claims", "about_self").match(found[0].folded)]
    spans = [(message.text[span.start : span.end], span) for message in messages for span in message.spans]
    texts = sorted(
        {*(clause.text for clause, _, _ in clauses), *(text for text, _ in spans), *(r.text for r in requests)}
    )
    print(f"Encoding {len(texts)} texts from {len(messages)} messages and {len(requests)} requests")
    vectors = dict(zip(texts, encoders.statements(texts), strict=True))

    def example(text: str, *labels: str) -> Example:
        return Example(vectors[text].best(), text_features(text), frozenset(labels))

    lasting = [
        Example(vectors[clause.text], features, frozenset(["lasting"] * is_lasting))
        for clause, features, is_lasting in clauses
    ]
    sections = [
        Example(vectors[text], text_features(text), frozenset([span.section, *["sensitive"] * span.sensitive]))
        for text, span in spans
    ]
    topics = [example(text, *span.topics) for text, span in spans] + [example(r.text, *r.topics) for r in requests]
    return {
        "lasting": with_hidden_layer(fit(lasting, ["lasting"], slack=4, least_weight=0.02), lasting),
        "section": fit(sections, [*map(str, Section), "sensitive"], slack=6, least_weight=0.1),
        "topic": fit(topics, TOPICS, slack=8, least_weight=0.15),
        "intent": fit([example(r.text, r.intent) for r in requests], INTENTS, slack=8, least_weight=0.1),
    }


if __name__ == "__main__":
    both = Encoders(ModelStore.from_environment())
    heads = fit_all(both)
    for name, fitted in {**heads, "bearing": fit_bearing(both, heads["topic"])}.items():
        save(name, vars(fitted))
        print(f"Saved {name}")
