from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from profiles.api.fields import Name, Shape
from profiles.api.shapes import ConversationNoteShape, MemoryShape
from profiles.api.views.base import PersonView
from profiles.learning.forgetting import forget_about


class AboutShape(Shape):
    about = Name(max_length=200, help_text="A subject in a few words, or several with commas between.")
    preview = serializers.BooleanField(default=False, help_text="Only say what would go.")


class ForgottenShape(Shape):
    memories = MemoryShape(many=True)
    notes = ConversationNoteShape(many=True)


class Forget(PersonView):
    @extend_schema(
        summary="Forget a subject",
        request=AboutShape,
        responses=ForgottenShape,
        examples=[OpenApiExample("A look first", {"about": "my health", "preview": True}, request_only=True)],
    )
    def post(self, request: Request, user: str) -> Response:
        """Deletes for good, among what this agent may see. What the person has set or pinned stays."""
        body = self.body(AboutShape)
        return Response(ForgottenShape.write(forget_about(self.access, body["about"], preview=body["preview"])))
