"""Fit what bears on a request, from pairs of a statement and a request that depends on it."""

import numpy as np

from profiles.language.encoding.encoder import DIMENSIONS
from profiles.language.encoding.pair import Encoders
from profiles.language.features import text_features
from profiles.language.heads import Head
from profiles.language.labels import TOPICS
from profiles.language.request_map import RequestMap
from training.notation import CORPUS
from training.requests import pairs

TEMPERATURE, DECAY, RATE, MOMENTUM, STEPS = 0.05, 0.03, 0.3, 0.9, 60
TRUST = 0.9
"""How much of the fitted shift is used. All of it fits the pairs better, and new ones worse."""


def fit_request_map(encoders: Encoders, topic: Head) -> RequestMap:
    texts = list(zip(*pairs(sorted((CORPUS / "pairs").glob("*.tsv"))), strict=True))
    vectors = [encoders.statements(side) for side in texts]
    statements, requests = (np.stack([each.joined() for each in side]) for side in vectors)
    said, asked = (
        np.array(
            [[*topic.chances(each.best(), text_features(text)).values()] for text, each in zip(*side, strict=True)]
        )
        for side in zip(texts, vectors, strict=True)
    )
    english = statements[:, DIMENSIONS:].any(axis=1) & requests[:, DIMENSIONS:].any(axis=1)
    return RequestMap(
        multilingual=_shift(requests[:, :DIMENSIONS], statements[:, :DIMENSIONS]),
        english=_shift(requests[english, DIMENSIONS:], statements[english, DIMENSIONS:]),
        topics=_affinity(asked, (said >= 0.3) | (said == said.max(axis=1, keepdims=True))),
    )


def _shift(requests: np.ndarray, statements: np.ndarray) -> np.ndarray:
    """Gradient descent on picking each request's own statement out of all of them."""
    shift, velocity = np.zeros((2, DIMENSIONS, DIMENSIONS), np.float32)
    for _ in range(STEPS):
        scores = (requests + requests @ shift) @ statements.T / TEMPERATURE
        chances = np.exp(scores - scores.max(axis=1, keepdims=True))
        errors = chances / chances.sum(axis=1, keepdims=True) - np.eye(len(requests), dtype=np.float32)
        velocity = (
            MOMENTUM * velocity + requests.T @ (errors @ statements) / TEMPERATURE / len(requests) + DECAY * shift
        )
        shift = shift - RATE * velocity
    return np.asarray(TRUST * shift)


def _affinity(asked: np.ndarray, said: np.ndarray) -> np.ndarray:
    """How often a request on one topic needs a memory on another, relative to one on its own."""
    shares = asked.T @ said / (asked.sum(axis=0)[:, None] + 3)
    return np.asarray(np.maximum(shares / np.maximum(shares.diagonal(), 0.2)[:, None], np.eye(len(TOPICS))))
