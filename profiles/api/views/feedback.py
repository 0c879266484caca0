from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from profiles.api.examples import OTHER_ID
from profiles.api.fields import Dated, Member, Shape
from profiles.api.views.base import PersonView
from profiles.lists import BoundedList
from profiles.memory.writing.feedback import rate
from profiles.models import Status


class FeedbackShape(Dated):
    context_id = serializers.UUIDField(help_text="The id that came with the context.")
    helpful = serializers.BooleanField()
    memory_ids = BoundedList(
        child=serializers.UUIDField(), max_length=200, required=False, help_text="Only these of its memories."
    )


class MovedShape(Shape):
    id = serializers.UUIDField()
    confidence = serializers.FloatField()
    status = Member(Status)


class RatedShape(Shape):
    memories = MovedShape(many=True)


class Feedback(PersonView):
    @extend_schema(
        summary="Say whether a context helped",
        request=FeedbackShape,
        responses=RatedShape,
        examples=[OpenApiExample("It helped", {"context_id": OTHER_ID, "helpful": True}, request_only=True)],
    )
    def post(self, request: Request, user: str) -> Response:
        """It counts once. The answer has the memories whose confidence moved."""
        body = self.body(FeedbackShape)
        moved = rate(
            self.access, context_id=body["context_id"], helpful=body["helpful"], memory_ids=body.get("memory_ids", ())
        )
        return Response(RatedShape.write({"memories": moved}))
