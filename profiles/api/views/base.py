from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any, cast

from django.utils.cache import patch_cache_control
from drf_spectacular.utils import inline_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from profiles.access.reach import Access, as_agent
from profiles.api.fields import Shape
from profiles.models import Agent

PAGE = 100


class Paged(Shape):
    offset = serializers.IntegerField(min_value=0, default=0)


@cache
def list_of(shape: type[Shape]) -> Any:
    """For the schema."""
    fields: dict[str, Any] = {"results": shape(many=True), "next": serializers.URLField(allow_null=True)}
    return inline_serializer(f"{shape.__name__.removesuffix('Shape')}List", fields)


class PersonView(APIView):
    """A route under /users/{user}."""

    as_portal = False

    @cached_property
    def access(self) -> Access:
        return as_agent(cast(Agent, self.request.auth), self.kwargs["user"], as_portal=self.as_portal)

    def body(self, shape: type[Shape]) -> dict[str, Any]:
        return shape.read(self.request.data)

    def query(self, shape: type[Shape]) -> dict[str, Any]:
        return shape.read(self.request.query_params)

    def page(
        self, rows: Sequence[Any], shape: type[Shape], offset: int, log: Callable[[Access, Any], None] | None = None
    ) -> Response:
        given, has_more = rows[offset : offset + PAGE], len(rows) > offset + PAGE
        if log:
            log(self.access, given)
        following = (
            replace_query_param(self.request.build_absolute_uri(), "offset", offset + PAGE) if has_more else None
        )
        return Response({"results": [*map(shape.write, given)], "next": following})

    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Response:
        patch_cache_control(response, no_store=True)
        return super().finalize_response(request, response, *args, **kwargs)
