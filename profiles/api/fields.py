"""Fields that several requests share."""

import math
from datetime import UTC, datetime
from enum import Enum
from functools import cache
from typing import Any

from django.utils.translation import gettext_lazy as _
from drf_spectacular.drainage import set_override
from rest_framework import serializers

from profiles.access.reach import LONGEST_ID
from profiles.api.parsers import REPLACEMENT
from profiles.lists import BoundedList

EARLIEST, LATEST = datetime(1900, 1, 1, tzinfo=UTC), datetime(3000, 1, 1, tzinfo=UTC)
LONGEST_METADATA = 10_000


# A request or an answer, which saves nothing. A docstring here would describe every shape in the schema.
class Shape(serializers.Serializer[Any]):
    @classmethod
    def read(cls, data: Any) -> dict[str, Any]:
        return dict(cls._built().run_validation(data))

    @classmethod
    def write(cls, value: Any) -> dict[str, Any]:
        return cls._built().to_representation(value)

    @classmethod
    @cache
    def _built(cls) -> "Shape":
        """Shared, since these keep nothing between uses. Building them anew is about a sixth of a `context` request."""
        return cls()


class Text(serializers.CharField):
    """A string, and not a number passed off as one."""

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


class Name(Text):
    def __init__(self, max_length: int = 100, **options: Any) -> None:
        super().__init__(max_length=max_length, **options)


class PersonId(Name):
    """In a body, where the parser has mended what was not text, and so may have made one id of two."""

    default_error_messages = {"mended": _("A person's id cannot hold a NUL or half of a surrogate pair.")}

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=LONGEST_ID, trim_whitespace=False, **options)

    def to_internal_value(self, data: Any) -> str:
        if REPLACEMENT in (user := super().to_internal_value(data)):
            self.fail("mended")
        return user


class Scenes(BoundedList):
    def __init__(self, **options: Any) -> None:
        super().__init__(child=Name(), max_length=20, **options)

    def run_validation(self, *args: Any, **kwargs: Any) -> frozenset[str]:
        return frozenset(super().run_validation(*args, **kwargs))


class Member(serializers.ChoiceField):
    """One of an enumeration's values."""

    default_error_messages = {"invalid_choice": _("Must be one of: {choices}.")}

    def __init__(self, members: Any, **options: Any) -> None:
        self._members: dict[str, Enum] = {member.value: member for member in members}
        super().__init__(choices=list(self._members), **options)
        set_override(self, "field", {"type": "string", "enum": list(self._members)})  # or each value is listed thrice

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, str) or data not in self._members:
            self.fail("invalid_choice", choices=", ".join(self._members))
        return self._members[data]


class Moment(serializers.DateTimeField):
    default_error_messages = {"range": _("Must be between the years 1900 and 2999.")}

    def __init__(self, **options: Any) -> None:
        super().__init__(default_timezone=UTC, **options)

    def to_internal_value(self, value: Any) -> datetime:
        moment = super().to_internal_value(value)
        if not EARLIEST <= moment < LATEST:
            self.fail("range")
        return moment


class LocalMoment(Moment):
    """Keeps the sender's UTC offset."""

    def enforce_timezone(self, value: datetime) -> datetime:
        return value if value.tzinfo else super().enforce_timezone(value)


class Share(serializers.FloatField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=1, **options)

    def to_internal_value(self, data: Any) -> float:
        if isinstance(data, bool) or math.isnan(number := super().to_internal_value(data)):
            self.fail("invalid")
        return number


class Metadata(serializers.DictField):
    default_error_messages = {"size": _("Must be at most {limit} characters.")}

    def to_internal_value(self, data: Any) -> dict[str, Any]:
        if len(str(data)) > LONGEST_METADATA:
            self.fail("size", limit=LONGEST_METADATA)
        return super().to_internal_value(data)


class Dated(Shape):
    occurred_at = Moment(required=False, allow_null=True, help_text="When it happened. The default is now.")
