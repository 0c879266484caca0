from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from profiles.api.fields import Member, Shape
from profiles.api.shapes import AnnotatedMemoryShape
from profiles.api.views.base import PersonView
from profiles.models import Action
from profiles.transfer.export import export


class ChangeShape(Shape):
    change = Member(Action, source="action")
    reason = serializers.CharField()
    actor = serializers.CharField()
    agent = serializers.CharField(source="agent.name", allow_null=True)
    confidence = serializers.FloatField()
    at = serializers.DateTimeField()


class ExportedShape(AnnotatedMemoryShape):
    said_at = serializers.DateTimeField()
    revision = serializers.IntegerField()
    history = ChangeShape(many=True)


class ServedShape(Shape):
    id = serializers.UUIDField()
    revision = serializers.IntegerField()
    reason = serializers.CharField()


class LoggedShape(Shape):
    id = serializers.UUIDField()
    at = serializers.DateTimeField()
    agent = serializers.CharField()
    route = serializers.CharField()
    memories = ServedShape(many=True)


class ExportShape(Shape):
    format = serializers.CharField()
    version = serializers.IntegerField()
    exported_at = serializers.DateTimeField()
    memories = ExportedShape(many=True)
    access_log = LoggedShape(many=True)


class Export(PersonView):
    @extend_schema(summary="Export all that this agent may see", responses=ExportShape)
    def get(self, request: Request, user: str) -> Response:
        return Response(ExportShape(export(self.access)).data)
