"""The known keys, each with the value that is in force for the person."""

from dataclasses import dataclass

from profiles.access.reach import Access
from profiles.conf import known_keys
from profiles.index.cache import index_of
from profiles.index.opened import OpenMemory
from profiles.memory.reading.precedence import by_precedence

DEFAULTS = {"format/maxLineLength": "100"}
FALLS_BACK_TO = {"language/responseLanguage": "language/language"}


@dataclass(frozen=True)
class KeyInForce:
    name: str
    memory: OpenMemory | None
    default: str
    in_scenes: list[OpenMemory]
    """The values that take its place in some scenes."""

    @property
    def value(self) -> str:
        return self.memory.content.setting.value if self.memory and self.memory.content.setting else self.default


def keys_in_force(access: Access) -> dict[str, KeyInForce]:
    access.require_person()
    index = index_of(access.profile)

    def choice(name: str) -> KeyInForce:
        held = by_precedence(each for each in index.group(name) if each.is_active)
        default = choice(FALLS_BACK_TO[name]).value if name in FALLS_BACK_TO else DEFAULTS.get(name, "")
        general = next((each for each in held if not each.content.scenes), None)
        return KeyInForce(name, general, default, [each for each in held if each.content.scenes])

    return {name: choice(name) for name in known_keys()}
