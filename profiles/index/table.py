"""The current memories as arrays, a row each, changed in place."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

import numpy as np

from profiles.index.opened import OpenMemory
from profiles.language.encoding.encoder import DIMENSIONS, Vectors
from profiles.language.labels import TOPICS

COLUMNS = {
    "multilingual": (DIMENSIONS,),
    "english": (DIMENSIONS,),
    "topics": (len(TOPICS),),
    "has_english": (),
    "constraint": (),
    "vital": (),
    "sensitive": (),
}
UNENCODED = 0.2
"""Stands for the cosine of a memory that awaits new vectors, so that a keyword or a topic is enough to find it."""


@dataclass(frozen=True, eq=False)
class Signals:
    """How each memory relates to one text. The arrays are in the order of `memories`."""

    memories: list[OpenMemory]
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
        self._memories: list[OpenMemory] = []
        self._keywords: list[frozenset[str]] = []
        self._row: dict[UUID, int] = {}
        self._holders: dict[str, set[int]] = defaultdict(set)
        self._arrays = _arrays(8)

    def __len__(self) -> int:
        return len(self._memories)

    @property
    def is_all_english(self) -> bool:
        return bool(self._arrays["has_english"][: len(self)].all())

    def add(self, memory: OpenMemory) -> None:
        row = self._row[memory.id] = len(self)
        if row == len(self._arrays["topics"]):
            full, self._arrays = self._arrays, _arrays(row + row // 2)
            for name, array in full.items():
                self._arrays[name][:row] = array
        self._memories.append(memory)
        self._keywords.append(memory.keywords)
        for keyword in self._keywords[row]:
            self._holders[keyword].add(row)
        arrays = self._arrays
        arrays["multilingual"][row], arrays["english"][row] = memory.vectors.joined().reshape(2, DIMENSIONS)
        arrays["topics"][row] = [topic in memory.content.topics for topic in TOPICS]
        arrays["has_english"][row] = memory.vectors.english is not None
        arrays["constraint"][row] = memory.content.is_constraint
        arrays["vital"][row], arrays["sensitive"][row] = memory.content.is_vital, memory.content.sensitive

    def discard(self, memory_id: UUID) -> None:
        """The last row moves into the gap."""
        if (row := self._row.pop(memory_id, None)) is None:
            return
        for keyword in self._keywords[row]:
            self._holders[keyword].discard(row)
            if not self._holders[keyword]:
                del self._holders[keyword]
        last = len(self) - 1
        for array in self._arrays.values():
            array[row], array[last] = array[last], 0
        self._memories[row], self._keywords[row] = self._memories[last], self._keywords[last]
        del self._memories[last], self._keywords[last]
        if row != last:
            self._row[self._memories[row].id] = row
            for keyword in self._keywords[row]:
                self._holders[keyword] ^= {last, row}

    def signals(self, vectors: Vectors, words: Iterable[str]) -> Signals:
        arrays = {name: array[: len(self)] for name, array in self._arrays.items()}
        by_english = (arrays["has_english"] > 0) & (vectors.english is not None)
        cosine = np.zeros(len(self), np.float32)
        if vectors.multilingual is not None and not by_english.all():
            cosine = arrays["multilingual"] @ vectors.multilingual.astype(np.float32)
        if vectors.english is not None:
            cosine = np.where(by_english, arrays["english"] @ vectors.english.astype(np.float32), cosine)
        keyword = self._keyword_scores(words)
        return Signals(
            memories=self._memories[:],
            cosine=np.where(cosine == 0, UNENCODED + keyword / 2, cosine),
            by_english=by_english,
            topics=arrays["topics"].copy(order="F"),
            keyword=keyword,
            constraint=arrays["constraint"].copy(),
            vital=arrays["vital"] > 0,
            sensitive=arrays["sensitive"] > 0,
        )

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
