"""Invented things to say and to ask, none of which comes twice."""

import random
import tomllib
from collections.abc import Iterator
from itertools import product
from pathlib import Path

PARTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def statements(language: str) -> Iterator[str]:
    parts = PARTS[language]
    yield from parts["standing"]
    for frame, subject, company in _shuffled(parts["frames"], parts["subjects"], parts["company"]):
        yield frame.format(parts["joint"].format(subject, company))


def queries(language: str) -> Iterator[str]:
    parts = PARTS[language]
    for ask, subject, occasion in _shuffled(parts["asks"], parts["subjects"], parts["occasions"]):
        yield ask.format(parts["joint"].format(subject, occasion))


def remarks() -> Iterator[str]:
    parts = PARTS["en"]
    for event, subject, company in _shuffled(parts["events"], parts["subjects"], parts["company"]):
        yield event.format(parts["joint"].format(subject, company))


def questions() -> Iterator[str]:
    """About the past."""
    parts = PARTS["en"]
    for ask, subject, company in _shuffled(parts["recollections"], parts["subjects"], parts["company"]):
        yield ask.format(parts["joint"].format(subject, company))


def _shuffled(*lists: list[str]) -> list[tuple[str, ...]]:
    combinations = list(product(*lists))
    random.Random(0).shuffle(combinations)
    return combinations
