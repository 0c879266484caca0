"""A form acts on the memory that it was drawn for, and only once. `{% form_fields %}` gives it the fields for that."""

import json
import time
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from profiles.models import Submission
from profiles.web.pages import PageRequest, done, problem

PATIENCE_SECONDS = 10


class SubmissionMiddleware(MiddlewareMixin):
    def process_view(self, request: PageRequest, *view: Any) -> HttpResponse | None:
        # An upload's body must stay unread until its view has put the sealing handler in place. It only leads to a
        # preview, whose form is checked.
        if request.method != "POST" or getattr(view[0], "csrf_exempt", False) or not request.user.is_authenticated:
            return None
        if _is_for_another_memory(request):
            refusal = _("This page was opened for another memory than the one that is signed in now. Reload it.")
            return problem(request, refusal, 409)
        return _claim(request) if "submission" in request.POST else None

    def process_response(self, request: PageRequest, response: HttpResponse) -> HttpResponse:
        if digest := getattr(request, "submission", None):
            claimed = Submission.objects.filter(digest=digest)
            if response.status_code < 400:
                claimed.update(is_done=True, location=response.get("Location", ""))
            else:  # so that it can be tried again
                claimed.delete()
        return response


def _is_for_another_memory(request: PageRequest) -> bool:
    own = getattr(request.user, "profile", None)
    return "profile" in request.POST and not (own and request.POST["profile"] == str(own.id))


def _claim(request: PageRequest) -> HttpResponse | None:
    """None if this request is the one to act. A repeat waits for that one, since the browser shows only its answer."""
    fields = sorted(each for each in request.POST.lists() if each[0] != "csrfmiddlewaretoken")
    sent = json.dumps([request.user.pk, request.path, fields])
    digest = salted_hmac("submission", sent, algorithm="sha256").hexdigest()
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        submission, is_first = Submission.objects.get_or_create(digest=digest)
        if is_first:
            request.submission = digest  # type: ignore[attr-defined]
            return None
        if submission.is_done:
            return _done_already(request, submission)
        time.sleep(0.1)
    return problem(request, _("That was sent before, and may still be under way. Open the page again to see."), 409)


def _done_already(request: PageRequest, submission: Submission) -> HttpResponse:
    if submission.location:
        return redirect(submission.location)
    if request.htmx:
        return done(request, _("That is done already."))
    is_admin = request.resolver_match and request.resolver_match.namespace == "admin"
    return render(request, "repeated.html", {"is_admin": is_admin})
