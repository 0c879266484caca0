"""Tell the names of places, people and firms from other words, in any letter case. `make heads` refits this.

To an encoder, "I live in Munich" is nearly as much about Berlin as "I live in Berlin" is. So names are compared alone.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from profiles.language.encoding.encoder import Vectors
from profiles.language.encoding.pair import Encoders
from profiles.language.features import text_features
from profiles.language.heads import head
from profiles.language.terms import CHINESE, chinese_words, keywords
from profiles.language.text import WORD, fold

NAME, OTHER = "name", "word"
TRANSLATED, OF_A_KIND = 0.9, 0.5
"""The cosines from which two words are one name in two languages, and are two cities or two people."""


@dataclass(frozen=True, eq=False)
class Word:
    text: str
    vectors: Vectors

    @cached_property
    def is_name(self) -> bool:
        return head("name").chances(self.vectors, text_features(self.text))[NAME] >= 0.5

    def is_same_as(self, other: "Word") -> bool:
        if bool(CHINESE.match(self.text)) == bool(CHINESE.match(other.text)):
            return keywords(self.text) == keywords(other.text)
        return self._cosine(other) >= TRANSLATED

    def is_of_a_kind_with(self, other: "Word") -> bool:
        return self._cosine(other) >= OF_A_KIND and other.is_name

    def _cosine(self, other: "Word") -> float:
        return Vectors(self.vectors.multilingual).cosine(other.vectors)


def content_words(text: str) -> list[str]:
    """Folded, but not cut down to their stems."""
    folded = fold(text)
    found = WORD.findall(CHINESE.sub(" ", folded))
    if runs := CHINESE.findall(folded):
        found += chinese_words(" ".join(runs))
    return [word for word in dict.fromkeys(found) if keywords(word)]


def encoded(words: Sequence[str], encoders: Encoders) -> list[Word]:
    """Each with a capital, which the multilingual encoder needs in order to know a name."""
    return [*map(Word, words, encoders.statements([word.capitalize() for word in words]))] if words else []
