"""The kinds of value that files hold, each with its limit."""

import json
from datetime import UTC, datetime
from typing import Annotated, Any

from django.utils.translation import gettext as _
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from profiles.memory.writing.remembering import LONGEST_MEMORY

YEARS = range(1900, 3000)
LONGEST_DATA = 10_000
TEXT_PARTS = ("text", "input_text", "output_text")


class Record(BaseModel):
    """A part of a file. Fields that it does not name are passed over."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, hide_input_in_errors=True, defer_build=True)


def as_text(value: Any) -> Any:
    """A number or a boolean as JSON spells it."""
    return json.dumps(value) if isinstance(value, int | float) else value


def _with_offset(moment: datetime) -> datetime:
    if moment.year not in YEARS:
        raise ValueError(_("Must be between the years 1900 and 2999."))
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _in_utc(moment: datetime) -> datetime:
    return _with_offset(moment).astimezone(UTC)


def _small(data: dict[str, Any]) -> dict[str, Any]:
    if len(str(data)) > LONGEST_DATA:
        raise ValueError(_("Must be at most {limit} characters.").format(limit=LONGEST_DATA))
    return data


Moment = Annotated[datetime, AfterValidator(_in_utc)]
LocalMoment = Annotated[datetime, AfterValidator(_with_offset)]
"""Keeps the file's UTC offset, from which a conversation's relative dates count."""
Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=0, le=10**9)]
Name = Annotated[str, StringConstraints(min_length=1, max_length=100)]
Text = Annotated[str, StringConstraints(max_length=LONGEST_MEMORY)]
Scenes = Annotated[list[Annotated[Name, StringConstraints(strip_whitespace=True)]], Field(max_length=20)]
Data = Annotated[dict[str, Any], AfterValidator(_small)]
Scalar = Annotated[Text, BeforeValidator(as_text)]
UserId = Annotated[str, StringConstraints(max_length=255), BeforeValidator(lambda given: as_text(given or ""))]


class Part(Record):
    """A part of a message's content."""

    type: str | None = None
    text: str | None = None


def text_of(parts: list[Part] | None) -> str:
    return "\n".join(part.text for part in parts or () if part.text and part.type in TEXT_PARTS)
