"""Refit every head from the examples: `python -m training.fit`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from profiles.language.clauses import Clause, split
from profiles.language.encoding.encoder import DIMENSIONS, Vectors
from profiles.language.encoding.pair import Encoders
from profiles.language.encoding.store import ModelStore
from profiles.language.features import clause_features, text_features
from profiles.language.heads import Head, feature_scale
from profiles.language.labels import INTENTS, TOPICS, Section
from profiles.language.lasting import is_candidate
from training import corpus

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
        feature_weights=feature_weights[kept].astype(np.float16),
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
    clauses = [found for message in messages for found in labelled_clauses(message)]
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
        "lasting": fit(lasting, ["lasting"], slack=4, least_weight=0.02),
        "section": fit(sections, [*map(str, Section), "sensitive"], slack=6, least_weight=0.1),
        "topic": fit(topics, TOPICS, slack=8, least_weight=0.15),
        "intent": fit([example(r.text, r.intent) for r in requests], INTENTS, slack=8, least_weight=0.1),
    }


if __name__ == "__main__":
    for name, fitted in fit_all(Encoders(ModelStore.from_environment())).items():
        fitted.save(name)
        print(f"Saved {name}: {len(fitted.labels)} labels, {len(fitted.features)} n-grams")
