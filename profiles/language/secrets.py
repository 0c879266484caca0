"""Drop passwords, keys, and card and ID numbers from text, before anything else sees it."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from typing import Any

from stdnum import luhn

from profiles.language.patterns import Patterns, tables
from profiles.language.text import plain

MARKER = "[removed]"
KINDS = (
    *("private_key", "url_credentials", "password", "pin", "api_key", "iban"),
    *("passport_number", "licence_number", "national_id", "card_number"),
)


class SecretFilter:
    """Drops secrets from all that it is shown, and keeps count of their kinds."""

    def __init__(self) -> None:
        self._kinds: set[str] = set()

    @property
    def dropped(self) -> list[str]:
        return sorted(self._kinds)

    def text(self, text: str) -> str:
        pieces, done = [], 0
        for start, end, kind in sorted(_find(plain(text)), key=lambda found: found[0]):
            if start >= done:
                pieces += [text[done:start], MARKER]
                self._kinds.add(kind)
            done = max(done, end)
        return "".join([*pieces, text[done:]])

    def data(self, data: Any, field: str = "") -> Any:
        """The same for JSON, in which a field's name can tell that its value is a secret."""
        if isinstance(data, dict):
            return {self.text(name): self.data(value, name) for name, value in data.items()}
        if isinstance(data, list):
            return [self.data(value, field) for value in data]
        if data is None or isinstance(data, bool):
            return data
        if _patterns("secret_field").search(re.sub(r"(?<=[a-z])(?=[A-Z])", "_", plain(field[-100:]))):
            self._kinds.add("password")
            return MARKER
        # After its field's name, the value reads like prose: "licence number: 4471 0923".
        label = f"{field[-100:].replace('_', ' ')}: "
        cleaned = self.text(label + str(data))
        if cleaned == label + str(data):
            return data
        return cleaned.removeprefix(label) if cleaned.startswith(label) else self.text(str(data))


def without_secrets(text: str) -> str:
    return SecretFilter().text(text)


@cache
def _patterns(name: str) -> Patterns:
    return Patterns(
        (source for table in tables("secrets") for source in table["patterns"].get(name, [])), re.IGNORECASE
    )


def _has_check_digit(candidate: str) -> bool:
    digits = re.sub(r"\D", "", candidate)
    return 12 <= len(digits) <= 19 and luhn.is_valid(digits)


def _looks_random(candidate: str) -> bool:
    """Keys change between capitals, small letters and digits far more often than names and paths do."""
    classes = [character.isupper() + 2 * character.isdigit() for character in candidate[:200] if character.isalnum()]
    changes = sum(one != other for one, other in pairwise(classes))
    return len(set(classes)) == 3 and changes > 0.42 * len(classes)


CHECKS: dict[str, Callable[[str], bool]] = {"card_number": _has_check_digit, "api_key": _looks_random}


def _find(text: str) -> Iterator[tuple[int, int, str]]:
    for kind in KINDS:
        for found in _patterns(kind).finditer(text):
            yield *found.span("secret" if "secret" in found.re.groupindex else 0), kind
    for kind, check in CHECKS.items():
        for found in _patterns(f"maybe_{kind}").finditer(text):
            if check(found[0]):
                yield *found.span(), kind
