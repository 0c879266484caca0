"""What surrounds every page."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]


def frame(request: HttpRequest) -> dict[str, Any]:
    return {"site_name": settings.PREFSITE_NAME}


def follow_preferences(get_response: View) -> View:
    return get_response
