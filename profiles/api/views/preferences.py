from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from profiles.api.fields import Name
from profiles.api.shapes import MemoryShape
from profiles.api.views.base import Paged, PersonView, list_of
from profiles.memory.disclosures import disclose_read
from profiles.memory.preferences import preference_of, preferences_of


class Filters(Paged):
    category = Name(required=False)
    top = serializers.IntegerField(min_value=1, required=False, help_text="Only this many, strongest first.")


class Preferences(PersonView):
    @extend_schema(
        summary="List preferences",
        operation_id="preferences_list",
        parameters=[Filters],
        responses=list_of(MemoryShape),
    )
    def get(self, request: Request, user: str) -> Response:
        filters = self.query(Filters)
        offset = filters.pop("offset")
        return self.page(preferences_of(self.access, **filters), MemoryShape, offset, disclose_read)


class OnePreference(PersonView):
    @extend_schema(summary="Read a preference", responses=MemoryShape)
    def get(self, request: Request, user: str, category: str, key: str) -> Response:
        memory = preference_of(self.access, category, key)
        disclose_read(self.access, [memory])
        return Response(MemoryShape(memory).data)
