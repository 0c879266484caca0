"""JSON, held to what can be stored."""

import math
import re
from typing import IO, Any

from django.utils.translation import gettext as _
from rest_framework.exceptions import ParseError, ValidationError
from rest_framework.parsers import JSONParser

DEEPEST = 32
NOT_TEXT = re.compile("[\0\ud800-\udfff]")
REPLACEMENT = "\N{REPLACEMENT CHARACTER}"


class StrictJSONParser(JSONParser):
    def parse(self, stream: IO[Any], media_type: str | None = None, parser_context: Any = None) -> Any:
        try:
            data = super().parse(stream, media_type, {"encoding": "utf-8-sig"})
        except RecursionError:
            raise ParseError(_too_deep()) from None
        if not isinstance(data, dict):
            raise ParseError(_("The body must be a JSON object."))
        return storable(data)


def storable(data: dict[str, Any]) -> dict[str, Any]:
    """A copy in which every string is text. What cannot be mended is refused, under the name of its field."""
    return {as_text(field): _storable(value, as_text(field[:100]), 1) for field, value in data.items()}


def as_text(string: str) -> str:
    """A client that trims a message can cut an emoji in half, and a tool's output can hold a NUL."""
    return NOT_TEXT.sub(REPLACEMENT, string)


def _storable(value: Any, field: str, depth: int) -> Any:
    if isinstance(value, str):
        return as_text(value)
    if isinstance(value, float) and not math.isfinite(value):
        raise ValidationError({field: [_("Holds a number that is too large.")]})
    if not isinstance(value, dict | list):
        return value
    if depth == DEEPEST:
        raise ValidationError({field: [_too_deep()]})
    if isinstance(value, list):
        return [_storable(each, field, depth + 1) for each in value]
    return {as_text(name): _storable(each, field, depth + 1) for name, each in value.items()}


def _too_deep() -> str:
    return _("JSON is nested deeper than the limit of %(limit)d.") % {"limit": DEEPEST}
