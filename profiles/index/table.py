"""The current memories as arrays, a row each, changed in place."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from profiles.index.entries import Entry, Memories
from profiles.index.opened import OpenMemory
from profiles.language.encoding.encoder import DIMENSIONS, Vectors
from profiles.language.labels import TOPICS

COLUMNS = {
    "multilingual": (DIMENSIONS,),
    "english": (DIMENSIONS,),
    "topics": (len(TOPICS),),
    "multilingual_is_filled": (),
    "english_is_filled": (),
    "has_english": (),
    "constraint": (),
    "vital": (),
    "sensitive": (),
}
A_VECTOR = 2 * DIMENSIONS
"""In bytes."""
PARTS = {"multilingual": slice(A_VECTOR), "english": slice(A_VECTOR, None)}
UNENCODED = 0.2
"""Stands for the cosine of a memory that awaits new vectors, so that a keyword or a topic is enough to find it."""


@dataclass(frozen=True, eq=False)
class Signals:
    """How each memory relates to one text. The arrays are in the order of `memories`."""

    memories: Sequence[OpenMemory]
    cosine: np.ndarray
    by_english: np.ndarray
    """Whether the cosine is the English encoder's."""
    topics: np.ndarray
    """A column for each of TOPICS."""
    keyword: np.ndarray
    constraint: np.ndarray
    vital: np.ndarray
    sensitive: np.ndarray


class Table:
    def __init__(self) -> None:
        self._entries: list[Entry] = []
        self._row: dict[Entry, int] = {}
        self._holders: dict[str, set[int]] = defaultdict(set)
        self._arrays = _arrays(0)

    def __len__(self) -> int:
        return len(self._entries)

    @property
    def is_all_english(self) -> bool:
        return bool(self._arrays["has_english"][: len(self)].all())

    def add(self, entries: list[Entry]) -> None:
        start, end = len(self), len(self) + len(entries)
        if end > len(self._arrays["topics"]):
            full, self._arrays = self._arrays, _arrays(end + end // 8 + 8)
            for name, array in full.items():
                self._arrays[name][:start] = array[:start]
        self._entries += entries
        by_topics: dict[str, list[int]] = defaultdict(list)
        for row, entry in enumerate(entries, start):
            self._row[entry] = row
            by_topics[entry.card.topics].append(row)
            for keyword in entry.card.keywords.split():
                self._holders[keyword].add(row)
        for topics, rows in by_topics.items():
            self._arrays["topics"][rows] = [*map(topics.split().__contains__, TOPICS)]
        new = {name: array[start:end] for name, array in self._arrays.items()}
        new["has_english"][:] = [len(entry.packed) > A_VECTOR for entry in entries]
        new["constraint"][:] = [entry.card.is_constraint for entry in entries]
        new["vital"][:] = [entry.card.is_vital for entry in entries]
        new["sensitive"][:] = [entry.card.sensitive for entry in entries]

    def discard(self, entry: Entry) -> None:
        """The last row moves into the gap."""
        if (row := self._row.pop(entry, None)) is None:
            return
        for keyword in entry.card.keywords.split():
            self._holders[keyword].discard(row)
            if not self._holders[keyword]:
                del self._holders[keyword]
        last = len(self) - 1
        for array in self._arrays.values():
            array[row], array[last] = array[last], 0
        moved = self._entries.pop()
        if row != last:
            self._entries[row], self._row[moved] = moved, row
            for keyword in moved.card.keywords.split():
                self._holders[keyword] ^= {last, row}

    def signals(self, vectors: Vectors, words: Iterable[str]) -> Signals:
        arrays = {name: array[: len(self)] for name, array in self._arrays.items()}
        by_english = (arrays["has_english"] > 0) & (vectors.english is not None)
        cosine = np.zeros(len(self), np.float32)
        if vectors.multilingual is not None and not by_english.all():
            cosine = self._vectors("multilingual") @ vectors.multilingual.astype(np.float32)
        if vectors.english is not None:
            cosine = np.where(by_english, self._vectors("english") @ vectors.english.astype(np.float32), cosine)
        keyword = self._keyword_scores(words)
        return Signals(
            memories=Memories(self._entries[:]),
            cosine=np.where(cosine == 0, UNENCODED + keyword / 2, cosine),
            by_english=by_english,
            topics=arrays["topics"].copy(order="F"),
            keyword=keyword,
            constraint=arrays["constraint"].copy(),
            vital=arrays["vital"] > 0,
            sensitive=arrays["sensitive"] > 0,
        )

    def _vectors(self, encoder: str) -> np.ndarray:
        """Filled in when first needed, since most people need only one encoder's."""
        vectors, is_filled = (self._arrays[name][: len(self)] for name in (encoder, f"{encoder}_is_filled"))
        if rows := np.flatnonzero(is_filled == 0).tolist():
            part = PARTS[encoder]
            packed = b"".join([self._entries[row].packed[part] or bytes(A_VECTOR) for row in rows])
            vectors[rows], is_filled[rows] = np.frombuffer(packed, "<f2").reshape(-1, DIMENSIONS), 1
        return vectors

    def _keyword_scores(self, words: Iterable[str]) -> np.ndarray:
        """The share of the text's keywords that a memory has, in which one that few memories have counts most."""
        scores, count = np.zeros(len(self), np.float32), 0
        for word in words:
            count += 1
            if holders := self._holders.get(word):
                scores[np.fromiter(holders, np.intp, len(holders))] += 1 / math.sqrt(len(holders))
        return (scores / math.sqrt(max(count, 1))).clip(max=1)


def _arrays(rows: int) -> dict[str, np.ndarray]:
    """Topics are stored by column, since NumPy is slow to reduce many short rows."""
    return {
        name: np.zeros((rows, *shape), np.float32, order="F" if name == "topics" else "C")
        for name, shape in COLUMNS.items()
    }
