"""Refit the heads that recall, notes and forgetting use: `python -m training.heads`."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import mean
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from profiles.language.encoding.encoder import DIMENSIONS, Vectors
from profiles.language.encoding.pair import Encoders
from profiles.language.encoding.store import ModelStore
from profiles.language.features import text_features
from profiles.language.heads import Head, feature_scale, head, save
from profiles.language.labels import INTENTS, TOPICS, Aim, Remark
from profiles.language.proper_names import NAME, OTHER, content_words, encoded
from profiles.language.rarity import RARE
from profiles.language.reader import Models, Reader
from profiles.language.terms import keywords
from profiles.language.text import HAN, fold
from profiles.tuning import Tuning
from training import notation
from training.pairs import fit_request_map
from training.requests import labelled, requests
from training.subjects import fit_coverage, groups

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


def fit_topics(encoders: Encoders) -> dict[str, Any]:
    about = [(request.text, request.topics) for request in requests()] + [
        (example.words(span), topics)
        for example in notation.examples("fit")
        for span in example.statements
        if (topics := frozenset(label[1:] for label in span.labels if label[0] == "#"))
    ]
    return vars(fit(_examples(about, encoders), TOPICS, slack=8, least_weight=0.15))


def fit_intents(encoders: Encoders) -> dict[str, Any]:
    asked = [(request.text, [request.intent]) for request in requests()]
    return vars(fit(_examples(asked, encoders), INTENTS, slack=8, least_weight=0.1))


def fit_aims(encoders: Encoders) -> dict[str, Any]:
    """Every request that teaches a topic stands alone, too."""
    aimed = [(text, [label]) for text, label in labelled("aims/fit")]
    aimed += [(request.text, [Aim.OTHER]) for request in requests()[::2]]
    fitted = fit(_examples(aimed, encoders), [*Aim], slack=8, least_weight=0.03)
    _score(fitted, "aims/test", encoders, [[*Aim]])
    return vars(fitted)


def fit_remarks() -> dict[str, Any]:
    """By n-grams alone, since a reply has too many sentences to encode."""
    sentences = [(text, [label]) for text, label in labelled("remarks/fit")]
    fitted = fit(_examples(sentences, None), [*Remark], slack=16, least_weight=0.03)
    _score(fitted, "remarks/test", None, [[Remark.NOTE, Remark.CHATTER], [Remark.ADVICE, Remark.TALK]])
    return vars(fitted)


def fit_names(encoders: Encoders) -> dict[str, Any]:
    """Besides those that are listed, the words that name subjects are no names."""

    def examples(labels: dict[str, str]) -> list[Example]:
        words = encoded([*labels], encoders)
        return [Example(word.vectors, text_features(word.text), frozenset([labels[word.text]])) for word in words]

    listed, unseen = ({fold(word): label for word, label in labelled(f"names/{split}")} for split in ("fit", "test"))
    phrases = [phrase for group in groups("fit") if group.phrases[0].islower() for phrase in group.phrases]
    others = [word for phrase in phrases if phrase == fold(phrase) for word in content_words(phrase)]
    labels = {word: OTHER for word in others if word not in unseen} | listed
    fitted = fit(examples(labels), [NAME], slack=32, least_weight=0.03)
    right = [
        (fitted.chances(each.vectors, each.features)[NAME] >= 0.5) == (NAME in each.labels) for each in examples(unseen)
    ]
    print(f"names/test: {mean(right):.0%} of {len(right)}")
    return vars(fitted)


def count_words() -> dict[str, Any]:
    texts = [example.turns[-1] for example in notation.examples("fit")]
    texts += [text for folder in ("aims/fit", "remarks/fit") for text, _ in labelled(folder)]
    shares: dict[str, float] = {}
    for is_chinese in (False, True):
        own = [text for text in texts if bool(HAN.search(text)) == is_chinese]
        counts = Counter(word for text in own for word in keywords(text) if bool(HAN.search(word)) == is_chinese)
        shares |= {word: count / len(own) for word, count in sorted(counts.items()) if count / len(own) > 2 * RARE}
    return {"words": np.array([*shares]), "shares": np.array([*shares.values()])}


def _examples(texts: Sequence[tuple[str, Iterable[str]]], encoders: Encoders | None) -> list[Example]:
    vectors = encoders.statements([text for text, _ in texts]) if encoders else [Vectors()] * len(texts)
    return [
        Example(vector.best(), text_features(text), frozenset(labels))
        for (text, labels), vector in zip(texts, vectors, strict=True)
    ]


def _score(fitted: Head, folder: str, encoders: Encoders | None, choices: list[list[str]]) -> None:
    right = defaultdict(list)
    for example in _examples([(text, [label]) for text, label in labelled(folder)], encoders):
        [label], chances = example.labels, fitted.chances(example.vectors, example.features)
        right[label].append(max(next(each for each in choices if label in each), key=chances.__getitem__) == label)
    print(f"{folder}:", ", ".join(f"{label} {mean(found):.0%} of {len(found)}" for label, found in right.items()))


if __name__ == "__main__":
    models = Models(ModelStore.from_environment())
    fits: dict[str, Callable[[], dict[str, Any]]] = {
        "topic": lambda: fit_topics(models.encoders),
        "intent": lambda: fit_intents(models.encoders),
        "aim": lambda: fit_aims(models.encoders),
        "remark": fit_remarks,
        "name": lambda: fit_names(models.encoders),
        "words": count_words,
        "request_map": lambda: vars(fit_request_map(models.encoders, head("topic"))),
        "coverage": lambda: vars(fit_coverage(Reader(models, Tuning()))),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=fits, action="append", help="may be repeated")
    for name in parser.parse_args().only or fits:
        save(name, fits[name]())
        print(f"Saved {name}")
