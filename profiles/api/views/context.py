from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from profiles.api.fields import Member, Name, Shape, Text
from profiles.api.messages import history
from profiles.api.shapes import AnnotatedMemoryShape, ConversationNoteShape, LineShape, QuestionShape
from profiles.api.views.base import PersonView
from profiles.recall.choosing import Why
from profiles.recall.context import DEFAULT_TOKENS, recall


class QueryShape(Shape):
    query = Text(required=False, allow_blank=True, help_text="What the person has just asked.")
    messages = history(required=False, help_text="The last turns, in place of `query`.")
    conversation_id = Name(max_length=255, required=False, allow_null=True, allow_blank=True)
    scene = Name(required=False, allow_null=True, allow_blank=True, help_text="Such as work. Guessed if left out.")
    intent = Name(required=False, allow_null=True, allow_blank=True, help_text="Guessed if left out.")
    include_profile = serializers.BooleanField(default=False, help_text="Adds the profile's summary.")
    limit = serializers.IntegerField(
        min_value=0,
        max_value=100,
        required=False,
        help_text="Relevant memories: 5, or for a question about the person or their past, all that fit.",
    )
    max_tokens = serializers.IntegerField(min_value=0, default=DEFAULT_TOKENS, help_text="The prompt's budget.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not {"query", "messages"} & set(attrs):
            raise serializers.ValidationError({"query": _("Give a query, or the last messages.")})
        return {name: value for name, value in attrs.items() if value not in (None, "")}


class NewerShape(Shape):
    id = serializers.UUIDField()
    text = serializers.CharField()


class RecalledShape(AnnotatedMemoryShape):
    reason = Member(Why)
    doubted_by = NewerShape(allow_null=True, help_text="Newer words that may have ended it, until the person answers.")


class OverruledShape(Shape):
    id = serializers.UUIDField(help_text="The memory that was left out.")
    by = serializers.UUIDField()
    reason = serializers.CharField(help_text="pinned, source, scene, confidence or recency")


class ContextShape(Shape):
    id = serializers.UUIDField()
    prompt = serializers.CharField(allow_blank=True, help_text="Empty when nothing applies.")
    scene = serializers.CharField(allow_null=True)
    intent = serializers.CharField()
    memories = RecalledShape(many=True)
    notes = ConversationNoteShape(many=True, help_text="In the prompt's order.")
    omitted = serializers.IntegerField(help_text="How many relevant memories and notes did not fit.")
    overruled = OverruledShape(many=True)
    params = serializers.DictField(help_text="The generation parameters of the rules that fired.")
    conversations = LineShape(many=True, help_text="The earlier ones that the prompt draws on.")
    defaults = serializers.ListField(child=serializers.CharField())
    profile = serializers.CharField(allow_null=True, allow_blank=True)
    question = QuestionShape(allow_null=True, help_text="To put to the person; at most one a day.")


class Context(PersonView):
    @extend_schema(
        summary="Get what matters for the next reply",
        request=QueryShape,
        responses=ContextShape,
        examples=[OpenApiExample("Dinner", {"query": "Where should I eat tonight?"}, request_only=True)],
    )
    def post(self, request: Request, user: str) -> Response:
        """Add `prompt` to the system prompt. Pins, taboos, allergies, diets and medicines may pass `max_tokens`."""
        return Response(ContextShape.write(recall(self.access, **self.body(QueryShape))))
