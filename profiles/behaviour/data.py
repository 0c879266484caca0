"""What each type of event must hold."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    Field,
    FloatField,
    IntegerField,
    Serializer,
    UUIDField,
)

from profiles.behaviour.code import LONGEST_CODE
from profiles.behaviour.detectors.verbosity import REACTIONS
from profiles.behaviour.signs import Act, EventType
from profiles.errors import Invalid
from profiles.language.secrets import SecretFilter
from profiles.lists import BoundedList

LONGEST_SAMPLE = 250_000
LONGEST_NOTE = 2000
LONGEST_NAME = 60

OPTIONAL: dict[str, Any] = {"required": False, "allow_null": True}


def _optional_text(max_length: int) -> CharField:
    return CharField(max_length=max_length, allow_blank=True, **OPTIONAL)


FIELDS: dict[EventType, dict[str, "Field[Any, Any, Any, Any]"]] = {
    EventType.CORRECTION: {
        "original": CharField(max_length=LONGEST_CODE, trim_whitespace=False, allow_blank=True),
        "corrected": CharField(max_length=LONGEST_CODE, trim_whitespace=False, allow_blank=True),
        "language": _optional_text(LONGEST_NAME),
        "reason": _optional_text(LONGEST_NOTE),
        "file_path": _optional_text(LONGEST_NOTE),
        "line_range": BoundedList(child=IntegerField(min_value=0), min_length=2, max_length=2, **OPTIONAL),
    },
    EventType.CODE_SAMPLE: {
        "code": CharField(max_length=LONGEST_SAMPLE, trim_whitespace=False),
        "language": CharField(max_length=LONGEST_NAME),
    },
    EventType.TOOL_USAGE: {
        "tool": CharField(max_length=LONGEST_NAME),
        "success": BooleanField(),
        "duration_ms": FloatField(min_value=0, **OPTIONAL),
        "context": _optional_text(LONGEST_NAME),
    },
    EventType.CONFIRMATION: {"operation": CharField(max_length=LONGEST_NAME), "required": BooleanField()},
    EventType.RESPONSE_REACTION: {"reaction": ChoiceField(list(REACTIONS))},
    EventType.TASK_OUTCOME: {"success": BooleanField(), "context_id": UUIDField(**OPTIONAL)},
    EventType.FEATURE_VOTE: {"feature": CharField(max_length=LONGEST_NAME), "liked": BooleanField()},
}
SHAPES = {kind: type(kind, (Serializer,), dict(fields)) for kind, fields in FIELDS.items()}


def read_act(kind: str, data: Any, secrets: SecretFilter) -> Act:
    """Fields that its type does not have are dropped, as are those that are null."""
    if kind not in list(EventType):
        raise Invalid("type", _("Must be one of: %(choices)s.") % {"choices": ", ".join(EventType)})
    if not isinstance(data, dict):
        raise Invalid("data", _("Must be an object."))
    shape = SHAPES[EventType(kind)](data=data)
    if not shape.is_valid():
        raise Invalid("data", " ".join(f"{name}: {_cause(faults)}" for name, faults in shape.errors.items()))
    given = {name: value for name, value in shape.validated_data.items() if value is not None}
    return Act(EventType(kind), given | {name: secrets.text(text) for name, text in texts_in(given).items()})


def texts_in(data: dict[str, Any]) -> dict[str, str]:
    return {name: value for name, value in data.items() if isinstance(value, str)}


def _cause(faults: Any) -> str:
    if isinstance(faults, dict):  # a list's, by position
        return _cause(next(iter(faults.values())))
    # DRF's own message would repeat the caller's text.
    if faults[0].code == "invalid_choice":
        return _("Must be one of: %(choices)s.") % {"choices": ", ".join(REACTIONS)}
    return str(faults[0])
