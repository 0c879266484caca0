"""Whether words are about something that the person names, such as "my health" or "health, money, Dana"."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from profiles.conf import reader, tuning
from profiles.language.coverage import Aimed, coverage
from profiles.language.encoding.encoder import Vectors
from profiles.language.proper_names import Word, content_words, encoded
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
class Part:
    """One of the subjects in a phrase."""

    text: str
    aimed: Aimed

    @cached_property
    def keywords(self) -> frozenset[str]:
        return keywords(self.text)

    @cached_property
    def words(self) -> list[Word]:
        return encoded(content_words(self.text), reader().encoders)

    def chance(self, said: Said) -> float:
        return coverage().chance(self.aimed, said.vectors, said.facets)

    def is_of_another_name(self, said: Said) -> bool:
        """A bare name is only in what holds it. "My years in Berlin" is in more, but not in what names another city."""
        if not (names := [word for word in self.words if word.is_name]):
            return False
        theirs = encoded(content_words(said.text), reader().encoders)
        absent = [name for name in names if not any(map(name.is_same_as, theirs))]
        return any(len(names) == len(self.words) or any(map(name.is_of_a_kind_with, theirs)) for name in absent)


@dataclass(frozen=True, eq=False)
class NamedSubject:
    parts: tuple[Part, ...]

    @classmethod
    def named(cls, phrase: str) -> "NamedSubject":
        *parts, last = JOINT.split(phrase)
        parts += LAST_JOINT.split(last) if parts or len(words(last)) <= LONGEST_PAIR else [last]
        parts = [part.strip() for part in parts if keywords(part)] or [phrase]
        return cls(tuple(map(Part, parts, map(coverage().aimed, reader().encoders.statements(parts)))))

    def covers(self, said: Said) -> bool:
        """For barring, where a miss costs more than a stray."""
        return self.chance(said) >= tuning().barring_chance

    def surely_covers(self, said: Said) -> bool:
        """For deleting what nobody has looked over."""
        likely = (part for part in self.parts if part.chance(said) >= tuning().forgetting_chance)
        return self._is_among(said.keywords) or not all(part.is_of_another_name(said) for part in likely)

    def chance(self, said: Said) -> float:
        return 1 if self._is_among(said.keywords) else max(part.chance(said) for part in self.parts)

    def closeness(self, said: Said) -> float:
        return max(part.aimed.vectors.cosine(said.vectors) for part in self.parts)

    def is_named_in(self, text: str) -> bool:
        return self._is_among(keywords(text))

    def _is_among(self, found: Collection[str]) -> bool:
        return any(part.keywords and part.keywords.issubset(found) for part in self.parts)
