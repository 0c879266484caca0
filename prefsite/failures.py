"""Django's handler of last resort, which also hears of what fails in a middleware."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from profiles.api.failures import diagnose

FOR_PROGRAMS = ("/api/", "/v1/", "/v2/", "/v3/", "/healthz")


def answer_failure(request: HttpRequest) -> HttpResponse:
    failure = diagnose(sys.exception())
    if request.path.startswith(FOR_PROGRAMS):
        return JsonResponse({"detail": failure.message}, status=failure.status)
    if "HX-Request" in request.headers:
        return HttpResponse(str(failure.message), status=failure.status, content_type="text/plain; charset=utf-8")
    # Without the request, whose context processors need the database.
    return HttpResponse(render_to_string("problem.html", {"message": failure.message}), status=failure.status)
