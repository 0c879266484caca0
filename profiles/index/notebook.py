"""Keep the opened notes of recent people, and pick from thousands the few that are worth scoring."""

import math
import threading
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from profiles.index import shelf
from profiles.index.fetching import fetch_rows
from profiles.index.notes import ROW_COLUMNS, NoteEntry, OpenNote, note_entries, pack
from profiles.language.encoding.encoder import DIMENSIONS, Vectors
from profiles.language.periods import Days
from profiles.language.rarity import share_of
from profiles.models import Note, Profile

BYTES_A_NOTE = 2700
WORDS = DIMENSIONS // 64
"""Of 64 bits, for the signs of one vector."""
NO_VECTOR = bytes(DIMENSIONS)
PRIOR_NOTES = 200
"""How common a word is at large counts as much as this many of the person's own notes."""
KEYWORD_BITS, PERIOD_BITS = 80, 30
"""What holding all of the keywords, and lying in the period, are worth in agreeing signs."""


@dataclass(frozen=True, eq=False)
class Shortlist:
    notes: list[OpenNote]
    follows: np.ndarray
    """For each, whether the one before it in this list is the one before it in its conversation."""


class Notebook:
    """In the order of their arrival. Only the signs of the vectors are searched, which takes a 32nd of the reading."""

    def __init__(self) -> None:
        self.version = 0
        self._lock = threading.RLock()
        self._rows = 0
        self._empty()

    def __len__(self) -> int:
        return len(self._notes)

    @property
    def size(self) -> int:
        return BYTES_A_NOTE * (len(self) + 2)

    @property
    def is_all_english(self) -> bool:
        with self._lock:
            return 0 not in self._is_english

    def all(self) -> list[OpenNote]:
        with self._lock:
            entries = self._notes[:]
        return [entry.open() for entry in entries]

    def latest(self, count: int) -> list[OpenNote]:
        with self._lock:
            return [entry.open() for entry in self._notes[-count:]]

    def weights(self, keywords: Iterable[str]) -> dict[str, float]:
        """They add up to 1, and the rarest word counts most."""
        with self._lock:
            held = {word: len(self._holders.get(word, ())) + PRIOR_NOTES * share_of(word) for word in keywords}
        rarities = {word: math.log(1 + (len(self) + PRIOR_NOTES) / count) for word, count in held.items()}
        total = sum(rarities.values())
        return {word: rarity / total for word, rarity in rarities.items()}

    def shortlist(
        self,
        vectors: Vectors,
        weights: Mapping[str, float],
        *,
        size: int,
        periods: list[Days],
        kept_since: datetime,
        may_have: Callable[[OpenNote], bool],
    ) -> Shortlist:
        """The closest, and the one after each. `may_have` is asked once for all notes that have the same audience."""
        with self._lock:
            allowed = np.array([*map(may_have, self._samples)], bool)[np.array(self._audiences)]
            rows = np.flatnonzero(allowed & (np.array(self._kept) > kept_since.timestamp()))
            if len(rows) > size:
                closest = rows[np.argpartition(-self._closeness(vectors, weights, periods)[rows], size)[:size]]
                after = np.minimum(np.searchsorted(rows, closest) + 1, len(rows) - 1)
                rows = np.union1d(closest, rows[after])
            notes = [self._notes[row].open() for row in rows.tolist()]
        is_same = [notes[at].conversation == notes[at - 1].conversation for at in range(len(notes))]
        return Shortlist(notes, np.array(is_same, bool) & (np.diff(rows, prepend=-2) == 1))

    def catch_up(self, profile: Profile) -> None:
        with self._lock:
            if self.version >= profile.notes_version:
                return
            rows = Note.objects.filter(profile=profile, version__lte=profile.notes_version)
            changed = fetch_rows(rows.filter(version__gt=self.version).order_by("kept_at"), *ROW_COLUMNS)
            notes = note_entries(profile, changed)
            self._rows += len(changed)
            rewritten = self._ids & {row[0] for row in changed}
            if (count := rows.count()) != self._rows or rewritten:
                left = {row[0] for row in fetch_rows(rows, "id")} - rewritten
                notes = sorted([each for each in self._notes if each.id in left] + notes, key=lambda each: each.kept)
                self._rows = count
                self._empty()
            self._add(notes)
            self.version = profile.notes_version

    def _closeness(self, vectors: Vectors, weights: Mapping[str, float], periods: list[Days]) -> np.ndarray:
        wanted, scores = _signs([pack(vectors)]), np.zeros(len(self), np.float32)
        by_english = np.frombuffer(bytes(self._is_english), bool) & (vectors.english is not None)
        for words, is_used in ((slice(0, WORDS), ~by_english), (slice(WORDS, None), by_english)):
            if is_used.any():
                differing = np.bitwise_count(self._signs[words, : len(self)] ^ wanted[words])
                scores -= differing.sum(axis=0, dtype=np.uint16) * is_used
        for word, weight in weights.items():
            if holders := self._holders.get(word):
                scores[np.array(holders)] += KEYWORD_BITS * weight
        days = np.array(self._days).reshape(-1, 2).T
        for first, last in periods:
            scores += PERIOD_BITS * ((first.toordinal() <= days) & (days <= last.toordinal())).any(axis=0)
        return scores

    def _empty(self) -> None:
        self._notes: list[NoteEntry] = []
        self._ids: set[str] = set()
        self._holders: dict[str, array[int]] = defaultdict(lambda: array("i"))
        self._signs = np.zeros((2 * WORDS, 0), np.uint64)
        self._kept, self._days, self._audiences, self._is_english = array("d"), array("i"), array("i"), bytearray()
        self._numbers: dict[tuple[object, ...], int] = {}
        self._samples: list[OpenNote] = []

    def _add(self, notes: list[NoteEntry]) -> None:
        self._signs = np.concatenate([self._signs, _signs([note.packed for note in notes])], axis=1)
        for row, note in enumerate(notes, len(self)):
            for word in note.keywords:
                self._holders[word].append(row)
            if self._numbers.setdefault(note.audience, len(self._samples)) == len(self._samples):
                self._samples.append(note.open())
            self._audiences.append(self._numbers[note.audience])
            self._kept.append(note.kept)
            self._days.extend(note.days)
            self._is_english.append(not note.packed.endswith(NO_VECTOR))
            self._ids.add(note.id)
        self._notes += notes


def _signs(packed: list[bytes]) -> np.ndarray:
    """A column for each."""
    bits = np.packbits(np.frombuffer(b"".join(packed), np.int8) > 0)
    return np.ascontiguousarray(bits.view(np.uint64).reshape(len(packed), 2 * WORDS).T)


def notebook_of(profile: Profile) -> Notebook:
    """At least as new as `profile`."""
    return shelf.fetch(Notebook, profile) if profile.has_memory and profile.notes_version else Notebook()


def close_notebook(profile: Profile) -> None:
    shelf.drop(Notebook, profile)
