from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, cast

from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from profiles.access.reach import Access, as_agent
from profiles.api.fields import Shape
from profiles.api.paging import Place, page_of
from profiles.models import Agent


class AgentView(APIView):
    """A route that an agent calls with its token."""

    query_shapes: dict[str, type[Shape]] = {}
    """By method, the query parameters that it takes."""

    @property
    def agent(self) -> Agent:
        return cast(Agent, self.request.auth)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        """A misspelt filter would otherwise widen the answer in silence."""
        super().initial(request, *args, **kwargs)
        if unknown := [name for name in request.query_params if name not in self._query_shape._declared_fields]:
            raise ValidationError({name[:100]: [_("This route takes no such query parameter.")] for name in unknown})

    def body(self, shape: type[Shape]) -> dict[str, Any]:
        return shape.read(self.request.data)

    def query(self) -> dict[str, Any]:
        return self._query_shape.read(self.request.query_params)

    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Response:
        patch_cache_control(response, no_store=True)
        return super().finalize_response(request, response, *args, **kwargs)

    @property
    def _query_shape(self) -> type[Shape]:
        return self.query_shapes.get("GET" if self.request.method == "HEAD" else str(self.request.method), Shape)


# A route under /users/{user}. A docstring here would describe, in the schema, each route that has none.
class PersonView(AgentView):
    as_portal = False

    @cached_property
    def access(self) -> Access:
        return as_agent(self.agent, self.kwargs["user"], as_portal=self.as_portal)

    def filters(self) -> dict[str, Any]:
        """The query without what `page` reads."""
        return {name: value for name, value in self.query().items() if name not in ("offset", "cursor")}

    def page(
        self,
        rows: Sequence[Any],
        shape: type[Shape],
        place_of: Callable[[Any], Place],
        log: Callable[[Access, Any], None] | None = None,
    ) -> Response:
        given, following = page_of(self.request, rows, place_of, self.query()["offset"])
        if log:
            log(self.access, given)
        return Response({"results": [*map(shape.write, given)], "next": following})
