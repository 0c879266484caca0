from typing import Any

from django.utils.http import parse_etags, quote_etag
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from profiles.api.fields import Dated, Member, Metadata, Name, Scenes, Shape, Share
from profiles.api.paging import Cursored, Place, list_of
from profiles.api.shapes import MemoryShape
from profiles.api.views.base import PersonView
from profiles.index.opened import OpenMemory
from profiles.memory.privacy.gate import disclose_read
from profiles.memory.reading.recommendations import dismiss, recommendations_of
from profiles.memory.writing import preferences
from profiles.tuning import Policy

IF_MATCH = OpenApiParameter("If-Match", location="header", description="The ETag of this key, or of the list.")
IF_NONE_MATCH = OpenApiParameter("If-None-Match", location="header", description="The ETag that you hold.")
ETAG = OpenApiParameter("ETag", location="header", response=[200], description="The version of what is answered.")


@extend_schema_field({"oneOf": [{"type": "string"}, {"type": "number"}, {"type": "boolean"}]})
class ValueField(serializers.CharField):
    default_error_messages = {"invalid": _("Must be a string, a number or a boolean.")}

    def to_internal_value(self, data: Any) -> str:
        return super().to_internal_value(str(data).lower() if isinstance(data, bool) else data)


class Filters(Cursored):
    category = Name(required=False)
    top = serializers.IntegerField(min_value=1, required=False, help_text="Only this many, strongest first.")


class ValueShape(Dated):
    value = ValueField()
    strength = Share(required=False)
    confidence = Share(required=False, help_text="Counts as 0.9 at most.")
    metadata = Metadata(required=False)
    scenes = Scenes(required=False)
    on_conflict = Member(Policy, required=False)


class StatsShape(Shape):
    total = serializers.IntegerField()
    average_strength = serializers.FloatField()
    high = serializers.IntegerField()
    medium = serializers.IntegerField()
    low = serializers.IntegerField()
    by_category = serializers.DictField(child=serializers.IntegerField())


class RecommendationShape(Shape):
    id = serializers.CharField()
    category = serializers.CharField(source="setting.category")
    key = serializers.CharField(source="setting.key")
    value = serializers.CharField(source="setting.value")
    reason = serializers.CharField()


def _versions(request: Request, header: str) -> list[str] | None:
    """A weak tag is good enough to spare a download, but not to allow a write."""
    if (tags := request.headers.get(header)) is None:
        return None
    return [tag.removeprefix("W/").strip('"') for tag in parse_etags(tags) if header != "If-Match" or tag[0] != "W"]


def _unchanged(request: Request, version: str) -> Response | None:
    return Response(status=304) if {version, "*"} & set(_versions(request, "If-None-Match") or ()) else None


def _tagged(response: Response, version: str) -> Response:
    response["ETag"] = quote_etag(version)
    return response


def _by_name(memory: OpenMemory) -> Place:
    setting = memory.content.setting
    return [setting and setting.category, setting and setting.key, sorted(memory.content.scenes)]


def _by_strength(memory: OpenMemory) -> Place:
    return [-memory.strength, *_by_name(memory)]


class Preferences(PersonView):
    query_shapes = {"GET": Filters}

    @extend_schema(
        summary="List preferences",
        operation_id="preferences_list",
        parameters=[IF_NONE_MATCH, ETAG],
        responses={200: list_of(MemoryShape), 304: None},
    )
    def get(self, request: Request, user: str) -> Response:
        """With `top`, a change of strength between two pages can skip or repeat one."""
        filters = self.filters()
        version = preferences.version_of(preferences.preferences_of(self.access))
        found = preferences.preferences_of(self.access, **filters)
        place = _by_strength if "top" in filters else _by_name
        return _tagged(_unchanged(request, version) or self.page(found, MemoryShape, place, disclose_read), version)


class OnePreference(PersonView):
    @extend_schema(
        summary="Read a preference", parameters=[IF_NONE_MATCH, ETAG], responses={200: MemoryShape, 304: None}
    )
    def get(self, request: Request, user: str, category: str, key: str) -> Response:
        """404 if it is unset, even if the site has a default for it."""
        memory = preferences.preference_of(self.access, category, key)
        disclose_read(self.access, [memory])
        version = preferences.version_of([memory])
        return _tagged(_unchanged(request, version) or Response(MemoryShape.write(memory)), version)

    @extend_schema(
        summary="Set a preference",
        parameters=[IF_MATCH, IF_NONE_MATCH, ETAG],
        request=ValueShape,
        responses=MemoryShape,
        examples=[OpenApiExample("A theme", {"value": "dark"}, request_only=True)],
    )
    def put(self, request: Request, user: str, category: str, key: str) -> Response:
        """Answers with the memory now in force, which a conflict may have left as it was."""
        body = self.body(ValueShape)
        memory = preferences.set_preference(
            self.access,
            category,
            key,
            if_match=_versions(request, "If-Match"),
            if_none_match=_versions(request, "If-None-Match") or (),
            **body,
        )
        return _tagged(Response(MemoryShape.write(memory)), preferences.version_of([memory]))

    @extend_schema(summary="Unset a preference", parameters=[IF_MATCH], responses={204: None})
    def delete(self, request: Request, user: str, category: str, key: str) -> Response:
        """Unlike deleted words, the key may be set again."""
        preferences.unset_preference(self.access, category, key, if_match=_versions(request, "If-Match"))
        return Response(status=204)


class Stats(PersonView):
    @extend_schema(summary="Count preferences by strength and category", tags=["preferences"], responses=StatsShape)
    def get(self, request: Request, user: str) -> Response:
        """Only those that this agent may see."""
        return Response(StatsShape.write(preferences.stats_of(self.access)))


class Recommendations(PersonView):
    query_shapes = {"GET": Cursored}

    @extend_schema(
        summary="List settings to offer",
        operation_id="recommendations_list",
        responses=list_of(RecommendationShape),
    )
    def get(self, request: Request, user: str) -> Response:
        """Each goes with a preference that the person has, and is for a key that they have not set."""
        return self.page(recommendations_of(self.access), RecommendationShape, lambda each: [each.id])


class OneRecommendation(PersonView):
    @extend_schema(summary="Dismiss a recommendation for good", responses={204: None})
    def delete(self, request: Request, user: str, id: str) -> Response:
        """It is not offered again."""
        dismiss(self.access, id)
        return Response(status=204)
