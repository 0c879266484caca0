"""The preference file of astercloud/aster."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, Field
from pydantic.alias_generators import to_pascal

from profiles.memory.writing.preferences import clean_setting
from profiles.transfer.fields import Data, Moment, Name, Record, Scalar, Share, UserId
from profiles.transfer.items import ForeignMemory

NAME = "aster"
# Go writes a time that was never set as the year 1.
GoTime = Annotated[Moment | None, BeforeValidator(lambda time: None if str(time).startswith("0001-") else time)]


class Preference(Record):
    model_config = ConfigDict(alias_generator=to_pascal)

    user_id: UserId = Field("", alias="UserID")
    category: Name
    key: Name
    value: Scalar
    strength: Share | None = None
    confidence: Share | None = None
    created_at: GoTime = None
    updated_at: GoTime = None
    metadata: Data | None = None


def recognises(record: dict[str, Any]) -> bool:
    return "Category" in record or "Key" in record


def read(record: dict[str, Any]) -> Iterator[ForeignMemory]:
    found = Preference.model_validate(record)
    setting = clean_setting(found.category, found.key, found.value)
    yield ForeignMemory(
        setting.text,
        said_at=found.updated_at or found.created_at,
        user_id=found.user_id,
        setting=setting,
        confidence=found.confidence or None,  # and a number that was never set as 0
        strength=found.strength or None,
        metadata=found.metadata or {},
    )
