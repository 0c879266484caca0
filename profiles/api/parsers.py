"""JSON, held to what can be stored."""

import math
import re
from typing import IO, Any

from django.utils.translation import gettext as _
from rest_framework.exceptions import ParseError, ValidationError
from rest_framework.parsers import JSONParser

DEEPEST = 32
SURROGATE = re.compile("[\ud800-\udfff]")


class StrictJSONParser(JSONParser):
    def parse(self, stream: IO[Any], media_type: str | None = None, parser_context: Any = None) -> Any:
        try:
            data = super().parse(stream, media_type, {"encoding": "utf-8-sig"})
        except RecursionError:
            raise ParseError(_too_deep()) from None
        if not isinstance(data, dict):
            raise ParseError(_("The body must be a JSON object."))
        require_storable(data)
        return data


def require_storable(data: dict[str, Any]) -> None:
    for field, value in data.items():
        if fault := _fault(value):
            raise ValidationError({SURROGATE.sub("?", field[:100]): [fault]})


def _fault(value: Any) -> str | None:
    level = [value]
    for _depth in range(DEEPEST):
        if any(isinstance(each, str) and SURROGATE.search(each) for each in level):
            return _("Holds half of a surrogate pair, which is not text.")
        if any(isinstance(each, float) and not math.isfinite(each) for each in level):
            return _("Holds a number that is too large.")
        if not (containers := [each for each in level if isinstance(each, dict | list)]):
            return None
        level = [
            inner for each in containers for inner in ((*each, *each.values()) if isinstance(each, dict) else each)
        ]
    return _too_deep()


def _too_deep() -> str:
    return _("JSON is nested deeper than the limit of %(limit)d.") % {"limit": DEEPEST}
