"""An operation's refusal, as an answer in DRF's shape."""

import math
from typing import Any

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from rest_framework.response import Response
from rest_framework.views import exception_handler

from profiles.errors import Conflict, Forbidden, Invalid, Missing, Refusal, Stale, TooFast

STATUSES = {Forbidden: 403, Missing: 404, Conflict: 409, Stale: 412, TooFast: 429}


def answer_refusal(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Invalid):
        return Response({error.field: [error.message]}, 400)
    if isinstance(error, Refusal):
        headers = {"Retry-After": str(math.ceil(error.wait))} if isinstance(error, TooFast) else {}
        return Response({"detail": error.message}, STATUSES[type(error)], headers=headers)
    if isinstance(error, RequestDataTooBig):
        return Response({"detail": _("The request is larger than the limit of 4 MB.")}, 413)
    if isinstance(error, TooManyFieldsSent):
        return Response({"detail": _("The query has too many parameters.")}, 400)
    return exception_handler(error, context)


@csrf_exempt
def no_such_route(request: HttpRequest) -> JsonResponse:
    detail = _(
        "There is no such route. Routes have no trailing slash, a person's id has no /, and other ids are UUIDs."
    )
    return JsonResponse({"detail": detail}, status=404)
