"""A reader for each format. To add one, write a module like these and list it in `reading.FORMATS`."""

from collections.abc import Iterable
from typing import Any, Protocol

from profiles.transfer.items import Found


class Format(Protocol):
    NAME: str

    def recognises(self, record: dict[str, Any]) -> bool: ...

    def read(self, record: dict[str, Any]) -> Iterable[Found]: ...
