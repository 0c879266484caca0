"""What a detector is given, and what it gives back."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any

from profiles.behaviour.code import LONGEST_CODE, Code


class EventType(StrEnum):
    CORRECTION = "correction"
    CODE_SAMPLE = "code_sample"
    TOOL_USAGE = "tool_usage"
    CONFIRMATION = "confirmation"
    RESPONSE_REACTION = "response_reaction"
    TASK_OUTCOME = "task_outcome"
    FEATURE_VOTE = "feature_vote"


@dataclass(frozen=True)
class Act:
    """An event whose data is valid and holds no secrets."""

    type: EventType
    data: dict[str, Any]

    @cached_property
    def code(self) -> Code | None:
        """The code as the person wrote it, or left it."""
        return self._parsed("code") or self._parsed("corrected")

    @cached_property
    def original(self) -> Code | None:
        """The code that they corrected."""
        return self._parsed("original")

    def chosen(self, measure: Callable[[Code], str | None]) -> str | None:
        """A measure of the code, unless it was so before the person corrected it."""
        value = measure(self.code) if self.code else None
        return None if self.original and measure(self.original) == value else value

    def _parsed(self, field: str) -> Code | None:
        if field not in self.data:
            return None
        language, file_path = self.data.get("language", ""), self.data.get("file_path", "")
        return Code.named(self.data[field][:LONGEST_CODE], language=language, file_path=file_path)


class Stance(StrEnum):
    FOR = "for"
    FAILED = "failed"
    """The person chose it, and it did not work."""
    CONTENT = "content"
    """For whichever value is being applied, or else for this one."""


@dataclass(frozen=True)
class Sign:
    """One event's vote on one habit. The names of these fields are part of the stored format."""

    type: str
    context: str
    value: str
    text: str
    """What the memory will say."""
    key: str
    """As in `format/naming`. Whatever is stated under this key beats the habit."""
    is_general: bool = False
    """Whether the memory may take the key itself, rather than the key narrowed to the context."""
    stance: Stance = Stance.FOR

    @property
    def narrow_key(self) -> str:
        return ".".join([self.key, *self.context.replace("/", " ").split()])


Detector = Callable[[Act], Iterable[Sign]]
