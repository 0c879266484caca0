from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from consolidation.models import Run
from consolidation.reports import report
from consolidation.running import consolidate
from consolidation.strategies.interface import Outcome
from profiles.api.fields import Shape
from profiles.api.views.base import PersonView


class AttemptShape(Shape):
    strategy = serializers.CharField()
    memories = serializers.ListField(child=serializers.UUIDField())


class GroupShape(AttemptShape):
    outcome = serializers.ChoiceField([outcome.value for outcome in Outcome])
    reason = serializers.CharField()
    result = serializers.UUIDField(allow_null=True, help_text="The memory that took their place.")


class FailureShape(AttemptShape):
    error = serializers.CharField()


class RunShape(Shape):
    id = serializers.UUIDField()
    merged_count = serializers.IntegerField(help_text="The originals that were merged.")
    new_memory_count = serializers.IntegerField(help_text="The memories that they became.")
    groups = GroupShape(many=True)
    errors = FailureShape(many=True)  # type: ignore[assignment]
    duration = serializers.FloatField(help_text="In seconds.")


class Consolidate(PersonView):
    @extend_schema(summary="Consolidate now", request=None, responses=RunShape)
    def post(self, request: Request, user: str) -> Response:
        """Tidies the whole profile. The answer names only memories that this agent may see."""
        run = consolidate(self.access, trigger=Run.Trigger.API)
        return Response(RunShape.write(report(self.access, run)))
