"""A profile in sections, whose keys are free and whose values are strings, lists or objects."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from profiles.language.labels import Section
from profiles.language.secrets import SecretFilter
from profiles.transfer.faults import BrokenFile, at
from profiles.transfer.fields import Moment, Record, as_text
from profiles.transfer.items import ForeignMemory, Found, attempt
from profiles.transfer.omissions import Omission

NAME = "profile"


class Dated(Record):
    last_updated: Moment | None = None


def recognises(record: dict[str, Any]) -> bool:
    return any(section in record for section in Section)


def read(record: dict[str, Any]) -> Iterator[Found]:
    try:
        with at(""):
            said_at = Dated.model_validate(record).last_updated
    except BrokenFile as fault:  # a profile is often typed by hand, and holds without its date
        said_at = None
        yield Omission.of(fault)
    for section in Section:
        # Filtered while it is still data, in which a key can tell that its value is a secret.
        for number, text in enumerate(_statements(SecretFilter().data(record.get(section)))):
            yield from attempt(f"{section}[{number}]", _note, text, said_at, section, words=text)


def _note(text: str, said_at: datetime | None, section: Section) -> list[ForeignMemory]:
    return [ForeignMemory(text, said_at, section=section)]


def _statements(value: Any, keys: tuple[str, ...] = ()) -> Iterator[str]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _statements(inner, (*keys, key.replace("_", " ")))
        return
    # Under a key a list is one statement. A section's own list holds several.
    for each in value if isinstance(value, list) and not keys else [value]:
        if text := _in_words(each):
            yield f"{' '.join(keys)}: {text}" if keys else text


def _in_words(value: Any) -> str:
    if isinstance(value, dict):
        return "; ".join(_statements(value))
    if isinstance(value, list):
        return ", ".join(filter(None, map(_in_words, value)))
    return "" if value is None else as_text(value).strip()
