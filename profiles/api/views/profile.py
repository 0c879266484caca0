from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from profiles.access.reach import Access
from profiles.api.fields import Moment, Shape
from profiles.api.shapes import LineShape
from profiles.api.views.base import PersonView
from profiles.memory.privacy.gate import disclose_read
from profiles.memory.reading.profile import overview_of


class HistoryShape(Shape):
    conversations = LineShape(many=True)
    current_project = serializers.CharField(allow_null=True)


class ProfileShape(Shape):
    basic_info = serializers.DictField(help_text="name, job, industry, home, and the section's `notes`.")
    tech_preferences = serializers.DictField(help_text="Each key's value, and `notes`.")
    interaction_preferences = serializers.DictField(help_text="Each key's value, and `notes`.")
    knowledge_level = serializers.DictField(
        child=serializers.CharField(), help_text="beginner, intermediate or expert."
    )
    interests = serializers.ListField(child=serializers.CharField())
    history_summary = HistoryShape()
    recent_focus = serializers.ListField(child=serializers.CharField())
    summary = serializers.CharField(allow_blank=True, help_text="For a system prompt.")
    last_updated = Moment(allow_null=True)


class Profile(PersonView):
    @extend_schema(summary="Read the profile", responses=ProfileShape)
    def get(self, request: Request, user: str) -> Response:
        """Each section, and a `summary` that holds nothing sensitive and nothing from a scene."""
        return Response(read_profile(self.access))


def read_profile(access: Access) -> dict[str, Any]:
    overview = overview_of(access)
    disclose_read(access, overview.told)
    return ProfileShape.write(overview)
