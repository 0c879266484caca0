from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from profiles.api.fields import Member, Name, Shape, Text
from profiles.api.shapes import AnnotatedMemoryShape
from profiles.api.views.base import PersonView
from profiles.recall.context import DEFAULT_LIMIT, DEFAULT_TOKENS, Why, recall


class QueryShape(Shape):
    query = Text(allow_blank=True, help_text="What the person has just asked.")
    conversation_id = Name(max_length=255, required=False, allow_null=True, allow_blank=True)
    scene = Name(required=False, allow_null=True, allow_blank=True)
    intent = Name(required=False, allow_null=True, allow_blank=True)
    limit = serializers.IntegerField(min_value=0, max_value=100, default=DEFAULT_LIMIT, help_text="Relevant memories.")
    max_tokens = serializers.IntegerField(min_value=0, default=DEFAULT_TOKENS)


class RecalledShape(AnnotatedMemoryShape):
    reason = Member(Why)


class ContextShape(Shape):
    id = serializers.UUIDField()
    prompt = serializers.CharField(allow_blank=True, help_text="Empty when nothing applies.")
    scene = serializers.CharField(allow_null=True)
    intent = serializers.CharField()
    memories = RecalledShape(many=True)
    question = serializers.DictField(allow_null=True)


class Context(PersonView):
    @extend_schema(
        summary="Get what matters for the next reply",
        request=QueryShape,
        responses=ContextShape,
        examples=[OpenApiExample("Dinner", {"query": "Where should I eat tonight?"}, request_only=True)],
    )
    def post(self, request: Request, user: str) -> Response:
        body = self.body(QueryShape)
        options = {name: value for name, value in body.items() if value not in (None, "") or name == "query"}
        return Response(ContextShape(recall(self.access, **options)).data)
