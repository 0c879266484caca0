"""Lists, a page at a time. A cursor names a place in a list's order, so writes between pages shift nothing."""

import json
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any
from uuid import UUID

from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.translation import gettext as _
from drf_spectacular.utils import inline_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.utils.urls import remove_query_param, replace_query_param

from profiles.api.fields import Shape, Text
from profiles.errors import Invalid
from profiles.models import Installation
from profiles.vault.sealing import BrokenSeal

PAGE = 100
NOBODY = UUID(int=0)

Place = list[Any]
"""A row's sort key: JSON that is unique in its list, and that stays the same while the row changes."""


class Paged(Shape):
    offset = serializers.IntegerField(min_value=0, default=0)


class Cursored(Paged):
    cursor = Text(required=False, help_text="From the `next` of the page before.")


@cache
def list_of(shape: type[Shape]) -> Any:
    """For the schema."""
    fields: dict[str, Any] = {"results": shape(many=True), "next": serializers.URLField(allow_null=True)}
    return inline_serializer(f"{shape.__name__.removesuffix('Shape')}List", fields)


def page_of(
    request: Request, rows: Sequence[Any], place_of: Callable[[Any], Place], offset: int
) -> tuple[list[Any], str | None]:
    """The rows of the page that was asked for, in the order that they came in, and the address of the next."""
    after = cursor_in(request)
    places = sorted((place_of(row), number) for number, row in enumerate(rows))
    rest = [(place, number) for place, number in places if place > after][offset:]
    given = [rows[number] for number in sorted(number for _place, number in rest[:PAGE])]
    return given, _address_after(request, rest[PAGE - 1][0]) if len(rest) > PAGE else None


def cursor_in(request: Request) -> Place:
    """Without one, a place before all others."""
    if not (cursor := request.query_params.get("cursor")):
        return []
    try:
        return list(json.loads(Installation.key().open(urlsafe_base64_decode(cursor), **_binding(request))))
    except (ValueError, BrokenSeal):
        raise Invalid("cursor", _("This is not a cursor of this list. Follow `next` as it is given.")) from None


def _address_after(request: Request, place: Place) -> str:
    """Sealed, since a place can hold a person's words, and proxies log addresses."""
    cursor = urlsafe_base64_encode(Installation.key().seal(json.dumps(place).encode(), **_binding(request)))
    return replace_query_param(remove_query_param(request.build_absolute_uri(), "offset"), "cursor", cursor)


def _binding(request: Request) -> dict[str, Any]:
    """A cursor opens only on its own list with the same filters, since another has another order."""
    filters = sorted((name, value) for name, value in request.query_params.items() if name not in Cursored().fields)
    return {"owner": NOBODY, "row": NOBODY, "label": f"cursor {request.path} {json.dumps(filters)}"}
