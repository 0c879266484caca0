"""The operator's colour and logo. The policy forbids inline style, so the colour is a stylesheet."""

from django.conf import settings
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

for_an_hour = cache_control(max_age=3600)


@require_safe
@for_an_hour
def colour(request: HttpRequest) -> HttpResponse:
    return HttpResponse(f":root {{ --brand: {settings.PREFSITE_COLOUR}; }}\n", content_type="text/css")


@require_safe
@for_an_hour
def logo(request: HttpRequest) -> FileResponse:
    if not settings.PREFSITE_LOGO:
        raise Http404
    return FileResponse(settings.PREFSITE_LOGO.open("rb"))
