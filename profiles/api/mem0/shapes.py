"""What mem0's client sends. An option that is not here is refused by name, since the caller counts on its effect."""

import ast
import json
from datetime import UTC, datetime, time
from typing import Any

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from profiles.api.fields import EARLIEST, LATEST, Metadata, Moment, Name, PersonId, Shape, Share, Text
from profiles.api.messages import history
from profiles.api.paging import PAGE
from profiles.api.parsers import storable
from profiles.api.views.memories import AsOf
from profiles.lists import BoundedList
from profiles.memory.writing.labels import LABELS
from profiles.memory.writing.remembering import LONGEST_MEMORY
from profiles.models import Status

MOST_AT_ONCE = 1000
UNSUPPORTED = _("Prefsite does not support this option of mem0's.")


class Strict(Shape):
    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, dict) and (unknown := [name for name in data if name not in self.fields]):
            raise serializers.ValidationError({name[:100]: [UNSUPPORTED] for name in unknown})
        return super().to_internal_value(data)


class Only(serializers.Field[Any, Any, Any, Any]):
    """An option that is taken if it asks for what Prefsite does anyway."""

    def __init__(self, usual: Any) -> None:
        self.usual = usual
        super().__init__(required=False)

    def to_internal_value(self, data: Any) -> Any:
        if data != self.usual:
            raise serializers.ValidationError(UNSUPPORTED)
        return data


class Timestamp(Moment):
    """Seconds since 1970, or else ISO 8601."""

    def to_internal_value(self, value: Any) -> datetime:
        if not isinstance(value, int | float):
            return super().to_internal_value(value)
        if not EARLIEST.timestamp() <= value < LATEST.timestamp():
            self.fail("range")
        return datetime.fromtimestamp(value, UTC)


class LastDay(serializers.DateField):
    def to_internal_value(self, value: Any) -> datetime:
        return Moment().to_internal_value(datetime.combine(super().to_internal_value(value), time(23, 59, 59), UTC))


class Printed(Text):
    """A dict in a query, which the Python client writes with `str`."""

    default_error_messages = {"dict": _("Must be a dict.")}

    def to_internal_value(self, data: Any) -> Any:
        if len(text := super().to_internal_value(data)) > LONGEST_MEMORY:
            self.fail("dict")
        try:
            value = json.loads(json.dumps(ast.literal_eval(text)))
        except (SyntaxError, TypeError, ValueError, RecursionError):
            self.fail("dict")
        if not isinstance(value, dict):
            self.fail("dict")
        return storable(value)

    def run_validators(self, value: Any) -> None:
        """They are for strings."""


class Whose(Strict):
    """The ids, which some calls take on their own and all take in `filters`."""

    user_id = PersonId(required=False)
    run_id = Name(max_length=255, required=False)
    agent_id = Name(max_length=255, required=False)
    app_id = Name(max_length=255, required=False)


class AddShape(Whose):
    messages = history()
    filters = Whose(required=False)
    speaker = Name(max_length=255, required=False)
    metadata = Metadata(default=dict)
    infer = serializers.BooleanField(default=True)
    timestamp = Timestamp(default=None)
    expiration_date = LastDay(default=None)
    async_mode = serializers.BooleanField(required=False)  # an answer that comes at once serves either way
    output_format = Only("v1.1")
    version = Only("v2")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        ids = attrs.pop("filters", {})
        if clashes := [name for name in ids if attrs.get(name, ids[name]) != ids[name]]:
            raise serializers.ValidationError(dict.fromkeys(clashes, _("It is given twice, with different values.")))
        return {**attrs, **ids}


class Filtered(Strict):
    filters = Metadata(default=dict)
    metadata = Metadata(required=False)
    categories = BoundedList(child=Name(), max_length=100, required=False)
    start_date = Moment(required=False)
    end_date = AsOf(required=False)
    show_expired = serializers.BooleanField(default=False)
    latest_only = serializers.BooleanField(default=True)
    output_format = Only("v1.1")
    version = Only("v2")

    def get_fields(self) -> dict[str, Any]:
        """A serializer has an attribute of this name."""
        return super().get_fields() | {"fields": BoundedList(child=Name(), max_length=100, required=False)}

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """The options that narrow become filters, and those that widen become statuses."""
        clauses = [attrs["filters"], *({name: attrs[name]} for name in ("metadata", "categories") if attrs.get(name))]
        bounds = {"gte": attrs.get("start_date"), "lte": attrs.get("end_date")}
        clauses += [{"created_at": {name: bound}} for name, bound in bounds.items() if bound]
        wanted = {Status.ACTIVE: True, Status.FADED: attrs["show_expired"], Status.REPLACED: not attrs["latest_only"]}
        return attrs | {"filters": {"AND": clauses}, "statuses": [status for status in wanted if wanted[status]]}


class SearchShape(Filtered):
    query = Text()
    top_k = serializers.IntegerField(min_value=1, max_value=MOST_AT_ONCE, default=10)
    threshold = Share(default=0)
    rerank = Only(False)
    keyword_search = serializers.BooleanField(required=False)  # words always count, beside meaning


class PageShape(Shape):
    page = serializers.IntegerField(min_value=1, default=1)
    page_size = serializers.IntegerField(min_value=1, max_value=MOST_AT_ONCE, default=PAGE)


class DeleteShape(Shape):
    delete_linked = serializers.BooleanField(required=False)  # earlier versions always go


class DeleteAllShape(Whose):
    filters = Printed(required=False)
    metadata = Printed(required=False)

    def to_internal_value(self, data: Any) -> Any:
        # In a query DRF reads an empty value as none at all, and this call would then delete more than was meant.
        return super().to_internal_value(data.dict())

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        filters = attrs.pop("filters", {})
        clauses = [*({name: value} for name, value in attrs.items()), *_conjuncts(filters)]
        ids = {name: value for clause in clauses for name, value in clause.items()}
        is_by_ids = len(ids) == len(clauses) and all(isinstance(value, str) for value in ids.values())
        return {"filters": {"AND": clauses}, "ids": ids if is_by_ids and {*ids} <= {"user_id", *LABELS} else {}}


class UpdateShape(Strict):
    text = Text(max_length=LONGEST_MEMORY, required=False)
    metadata = Metadata(required=False)
    timestamp = Timestamp(required=False)
    expiration_date = LastDay(required=False, allow_null=True)


class NamedShape(Shape):
    memory_id = serializers.UUIDField()


class NamedUpdateShape(UpdateShape, NamedShape):
    pass


class BatchUpdateShape(Strict):
    memories = serializers.ListSerializer[Any](child=NamedUpdateShape(), max_length=MOST_AT_ONCE)


class BatchDeleteShape(Strict):
    memories = serializers.ListSerializer[Any](child=NamedShape(), max_length=MOST_AT_ONCE)


def _conjuncts(filters: dict[str, Any]) -> list[dict[str, Any]]:
    """The same filters, as clauses of one field each that must all hold."""
    found = []
    for name, condition in filters.items():
        is_flat = name == "AND" and isinstance(condition, list) and all(isinstance(each, dict) for each in condition)
        found += [clause for each in condition for clause in _conjuncts(each)] if is_flat else [{name: condition}]
    return found
