"""The known keys, and the values that each may hold."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import langcodes

from profiles.language.labels import Section

BOOLEAN = ("true", "false")


@dataclass(frozen=True)
class Setting:
    category: str
    key: str
    value: str

    @property
    def name(self) -> str:
        return f"{self.category}/{self.key}"

    @property
    def text(self) -> str:
        """What the memory says when it was set, not said."""
        return f"{self.name}: {self.value}"

    @classmethod
    def named(cls, name: str, value: str) -> "Setting":
        category, key = name.split("/")
        return cls(category, key, value)


@dataclass(frozen=True)
class KnownKey:
    values: tuple[str, ...] = ()
    section: Section = Section.STYLE
    topic: str = "answers"
    """A key whose topic is `answers` bears on every request."""
    opposites: tuple[str, ...] = ()
    """Two values, of which to refuse one is to choose the other."""
    parse: Callable[[str], str] | None = None
    """For a key whose values are too many to list."""

    def clean(self, value: str) -> str:
        """The value in its one spelling. Raises ValueError with what was expected."""
        if self.parse:
            return self.parse(value)
        for known in self.values:
            if known.casefold() == value.casefold():
                return known
        raise ValueError(", ".join(self.values))


def _language_tag(value: str) -> str:
    if not (value.isascii() and len(value) <= 35 and langcodes.tag_is_valid(value)):
        raise ValueError("a BCP 47 language tag, such as en or zh-Hant")
    return str(langcodes.Language.get(value, normalize=False))


def _count(value: str) -> str:
    if not (value.isdecimal() and len(value) <= 4 and int(value)):
        raise ValueError("a whole number from 1 to 9999")
    return str(int(value))


def declared_keys(declared: Any) -> dict[str, KnownKey]:
    """An operator's own keys, from `{"category/key": ["value", …]}`."""
    for name, values in dict(declared).items():
        if name.count("/") != 1 or not (
            values and isinstance(values, list) and all(isinstance(v, str) for v in values)
        ):
            raise ValueError(f"{name} is not a category/key with a list of strings")
    return {name: KnownKey(tuple(values)) for name, values in declared.items()}


KNOWN_KEYS = {
    "ui/theme": KnownKey(("dark", "light", "auto"), topic="devices"),
    "ui/font": KnownKey(("monospace", "sans-serif", "serif"), topic="devices"),
    "ui/layout": KnownKey(("compact", "spacious"), topic="devices"),
    "ui/colorScheme": KnownKey(("default", "high-contrast"), topic="devices"),
    "language/language": KnownKey(parse=_language_tag),
    "language/responseLanguage": KnownKey(parse=_language_tag),
    "format/codeIndent": KnownKey(("spaces", "tabs"), Section.TECH, "code"),
    "format/indentSize": KnownKey((), Section.TECH, "code", parse=_count),
    "format/maxLineLength": KnownKey((), Section.TECH, "code", parse=_count),
    "format/naming": KnownKey(("snake_case", "camelCase", "PascalCase", "kebab-case"), Section.TECH, "code"),
    "format/dateFormat": KnownKey(("ISO8601", "US", "EU")),
    "format/numberFormat": KnownKey(("1,000.00", "1.000,00")),
    "format/units": KnownKey(("metric", "imperial"), opposites=("metric", "imperial")),
    "workflow/autoSave": KnownKey(BOOLEAN, topic="devices", opposites=BOOLEAN),
    "workflow/confirmBeforeAction": KnownKey(BOOLEAN, opposites=BOOLEAN),
    "workflow/verbosity": KnownKey(("minimal", "normal", "detailed"), opposites=("minimal", "detailed")),
}
