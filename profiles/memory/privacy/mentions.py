"""Which notes are about certain memories. They are hidden with a memory, and deleted with it."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from profiles.index.notes import OpenNote, unpack
from profiles.index.opened import OpenMemory
from profiles.language.encoding.encoder import DIMENSIONS
from profiles.language.rarity import COMMON, share_of
from profiles.language.terms import keywords

ALIKE, AKIN = 0.62, 0.4
"""The multilingual cosine that is enough, alone and with a common word."""


class Mentions:
    def __init__(self, memories: Iterable[OpenMemory]) -> None:
        self._memories = list(memories)
        self._ids = {memory.id.hex for memory in self._memories}
        self._vectors = np.array([memory.vectors.joined()[:DIMENSIONS] for memory in self._memories], np.float32)
        self._holders: dict[str, list[int]] = defaultdict(list)
        for row, memory in enumerate(self._memories):
            for word in memory.keywords:
                self._holders[word].append(row)
        self._telling = frozenset().union(*map(_rare_words, self._memories))
        self._names = [*map(_names, self._memories)]

    def has_word_of(self, words: Iterable[str]) -> bool:
        return not self._holders.keys().isdisjoint(words)

    def include(self, note: OpenNote) -> bool:
        if not self._memories:
            return False
        if not (self._ids.isdisjoint(note.beside) and self._telling.isdisjoint(note.keywords)):
            return True
        cosines = self._vectors @ unpack([note])[0, 0]
        sharing = {row for word in note.keywords for row in self._holders.get(word, ())}
        return bool(cosines.max() >= ALIKE) or any(
            cosines[row] >= AKIN or any(name.issubset(note.keywords) for name in self._names[row]) for row in sharing
        )


def _rare_words(memory: OpenMemory) -> set[str]:
    """Of an answer, not those of its question."""
    own = keywords(memory.content.reading.own_words) or memory.keywords
    return {word for word in own if share_of(word) < COMMON}


def _names(memory: OpenMemory) -> list[frozenset[str]]:
    """The words of the whole, of its value, and of its subject's name."""
    reading = memory.content.reading
    parts = "" if memory.content.setting else reading.value, reading.subject.name if reading.subject else ""
    return [*filter(None, (memory.keywords, *map(keywords, parts)))]
