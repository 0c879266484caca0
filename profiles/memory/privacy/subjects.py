"""Whether words are about something that the person names, such as "my health" or "health, money, Dana"."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Protocol

from profiles.conf import reader, tuning
from profiles.language.coverage import Aimed, coverage
from profiles.language.encoding.encoder import Vectors
from profiles.language.terms import keywords
from profiles.language.text import words

JOINT = re.compile(r"[,;，；、/]| (?:and|or|&) (?=my )|[和或与](?=我)", re.IGNORECASE)
LAST_JOINT = re.compile(r"(?:^| )(?:and|or|&) |(?<=\w\w)[和或与](?=\w\w)", re.IGNORECASE)
LONGEST_PAIR = 5
"""In words. "Health and money" is two subjects, and "the row with Ana and her sister" one."""


class Said(Protocol):
    """A statement, a memory or a note."""

    @property
    def text(self) -> str: ...
    @property
    def keywords(self) -> Collection[str]: ...
    @property
    def vectors(self) -> Vectors: ...
    @property
    def facets(self) -> Collection[str]: ...


@dataclass(frozen=True, eq=False)
class NamedSubject:
    parts: dict[frozenset[str], Aimed]
    """By their keywords."""

    @classmethod
    def named(cls, phrase: str) -> "NamedSubject":
        *parts, last = JOINT.split(phrase)
        parts += LAST_JOINT.split(last) if parts or len(words(last)) <= LONGEST_PAIR else [last]
        parts = [part.strip() for part in parts if keywords(part)] or [phrase]
        return cls(
            dict(zip(map(keywords, parts), map(coverage().aimed, reader().encoders.statements(parts)), strict=True))
        )

    def covers(self, said: Said) -> bool:
        """For barring, where a miss costs more than a stray."""
        return self.chance(said) >= tuning().barring_chance

    def surely_covers(self, said: Said) -> bool:
        """For deleting what nobody has looked over."""
        return self.chance(said) >= tuning().forgetting_chance

    def chance(self, said: Said) -> float:
        if self._is_among(said.keywords):
            return 1
        vectors = said.vectors
        return max(coverage().chance(aimed, vectors, said.facets) for aimed in self.parts.values())

    def closeness(self, said: Said) -> float:
        return max(aimed.vectors.cosine(said.vectors) for aimed in self.parts.values())

    def is_named_in(self, text: str) -> bool:
        return self._is_among(keywords(text))

    def _is_among(self, found: Collection[str]) -> bool:
        return any(name and name.issubset(found) for name in self.parts)
