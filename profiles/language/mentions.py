"""Find where a text names a value of a known key, and whether it chooses that value or refuses it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from profiles.language.keys import KNOWN_KEYS, Setting
from profiles.language.patterns import Patterns, patterns, tables


@dataclass(frozen=True)
class Mention:
    setting: Setting
    start: int
    end: int
    refused: bool


@dataclass(frozen=True)
class _Key:
    name: str
    frames: Patterns
    loose: Patterns
    values: dict[str, str]

    def value_of(self, said: re.Match[str]) -> str:
        start, end = said.span("value")
        for value, source in self.values.items():
            if (found := re.compile(source, re.ASCII).match(said.string, start)) and found.end() >= end:
                return value
        return next(
            (value for value, source in self.values.items() if re.fullmatch(source, said["value"])), said["value"]
        )


@cache
def _keys() -> list[_Key]:
    keys = []
    for table in tables("keys"):
        for name, entry in table["keys"].items():
            values = entry.get("values", {})
            values = table["values"][values] if isinstance(values, str) else values
            group = "(?P<value>{})".format("|".join(values.values()) or r"\d{2,3}")
            frames, loose = (
                Patterns(frame.replace("{value}", group) for frame in entry.get(part, []))
                for part in ("frames", "loose")
            )
            keys.append(_Key(name, frames, loose, values))
    return keys


def mentions(folded: str, sentence: str = "") -> list[Mention]:
    """At most one for each key, in the order said: the value chosen, or else one that was refused."""
    best: dict[str, Mention] = {}
    for mention in sorted(_all(folded, sentence or folded), key=lambda mention: (mention.refused, mention.start)):
        best.setdefault(mention.setting.name, _opposite(mention))
    if "language/responseLanguage" in best:
        best.pop("language/language", None)
    return sorted(best.values(), key=lambda mention: mention.start)


def _all(folded: str, sentence: str) -> Iterator[Mention]:
    for key in _keys():
        if not (key.frames.search(folded) or (sentence != folded and key.frames.search(sentence))):
            continue
        for said in (*key.frames.finditer(folded), *key.loose.finditer(folded)):
            refused = patterns("keys", "refusal_before").search(folded[: said.start("value")][-80:]) or patterns(
                "keys", "refusal_after"
            ).match(folded, said.end())
            yield Mention(Setting.named(key.name, key.value_of(said)), *said.span(), refused=bool(refused))


def _opposite(mention: Mention) -> Mention:
    opposites = KNOWN_KEYS[mention.setting.name].opposites
    if not mention.refused or mention.setting.value not in opposites:
        return mention
    other = opposites[1 - opposites.index(mention.setting.value)]
    return replace(mention, setting=replace(mention.setting, value=other), refused=False)
