from django.urls import path
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from profiles.access.reach import Access
from profiles.api.fields import Dated, Member, Name, Shape
from profiles.api.paging import Cursored, Place, list_of
from profiles.api.views.base import PersonView
from profiles.behaviour.corrections import correction_stats
from profiles.behaviour.data import FIELDS
from profiles.behaviour.events import record_event
from profiles.behaviour.patterns import Seen, patterns_of
from profiles.behaviour.signs import EventType
from profiles.memory.privacy.gate import disclose_read

DATA_HELP = "\n".join(
    f"- `{kind}`: " + ", ".join(f"`{name}{'' if field.required else '?'}`" for name, field in fields.items())
    for kind, fields in FIELDS.items()
)


class EventShape(Dated):
    type = Member(EventType)
    data = serializers.DictField(help_text=DATA_HELP)  # type: ignore[assignment]
    scene = Name(required=False, allow_null=True, allow_blank=True)


class RecordedShape(Shape):
    redacted = serializers.ListField(child=serializers.CharField(), help_text="The kinds of secret that were dropped.")


class PatternShape(Shape):
    type = serializers.CharField()
    value = serializers.CharField()
    context = serializers.CharField(help_text="Such as `python variable`, or an operation.")  # type: ignore[assignment]
    scene = serializers.CharField(allow_null=True)
    text = serializers.CharField()
    occurrences = serializers.IntegerField(help_text="The events that showed this value.")
    success_rate = serializers.FloatField(help_text="Below 1 only for a tool that has lately failed.")
    confidence = serializers.FloatField()
    applied = serializers.BooleanField()
    memory_id = serializers.UUIDField(source="memory.id", allow_null=True)


class ReplacementShape(Shape):
    original = serializers.CharField()
    corrected = serializers.CharField()
    count = serializers.IntegerField()


class CorrectionStatsShape(Shape):
    total = serializers.IntegerField()
    by_category = serializers.DictField(child=serializers.IntegerField())
    common = ReplacementShape(many=True)


class Events(PersonView):
    @extend_schema(
        summary="Report something that the person did",
        request=EventShape,
        responses={201: RecordedShape},
        examples=[
            OpenApiExample(
                "A correction",
                {"type": "correction", "data": {"original": "rowId = 1", "corrected": "row_id = 1", "language": "py"}},
                request_only=True,
            )
        ],
    )
    def post(self, request: Request, user: str) -> Response:
        """What recurs becomes a habit. While learning is paused, the answer is 201 and nothing is kept."""
        return Response(RecordedShape.write(record_event(self.access, **self.body(EventShape))), 201)


class Patterns(PersonView):
    query_shapes = {"GET": Cursored}

    @extend_schema(summary="List the habits that events show", responses=list_of(PatternShape))
    def get(self, request: Request, user: str) -> Response:
        """Those that this agent reported, or that are applied."""
        return self.page(patterns_of(self.access), PatternShape, _place, _disclose)


class CorrectionStats(PersonView):
    @extend_schema(summary="Count the corrections that this agent reported", responses=CorrectionStatsShape)
    def get(self, request: Request, user: str) -> Response:
        """In all, by category, and the commonest."""
        return Response(CorrectionStatsShape.write(correction_stats(self.access)))


def _place(pattern: Seen) -> Place:
    return [pattern.type, pattern.context, pattern.scene or "", pattern.value]


def _disclose(access: Access, patterns: list[Seen]) -> None:
    disclose_read(access, [pattern.memory for pattern in patterns if pattern.memory])


routes = [
    path("events", Events.as_view(), name="events"),
    path("patterns", Patterns.as_view(), name="api-patterns"),
    path("corrections/stats", CorrectionStats.as_view(), name="correction-stats"),
]
