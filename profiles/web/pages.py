"""What every memory page shares: the person's access, and one answer for htmx and another without it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render, resolve_url
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh
from django_htmx.middleware import HtmxDetails

from profiles.access.reach import Access, as_person
from profiles.errors import Conflict, Forbidden, Missing, Refusal
from profiles.models import User

Arguments = ParamSpec("Arguments")
STATUSES = {Forbidden: 403, Missing: 404, Conflict: 409}
INVALID = 422

require_form = require_http_methods(["GET", "HEAD", "POST"])


class PageRequest(HttpRequest):
    htmx: HtmxDetails
    access: Access


def person_page(view: Callable[Concatenate[PageRequest, Arguments], HttpResponse]) -> Callable[..., HttpResponse]:
    """For someone signed in, about their own memory."""

    @never_cache
    @wraps(view)
    def page(request: PageRequest, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> HttpResponse:
        if not isinstance(request.user, User):
            if request.htmx:  # so that the page stays, with what was typed
                return problem(request, _("You are signed out. Sign in again in another tab, then try again."), 401)
            return redirect_to_login(request.get_full_path() if request.method == "GET" else "/", settings.LOGIN_URL)
        request.access = as_person(request.user)
        privacy = resolve_url("privacy")  # which says that the memory is erased, and offers a fresh start
        if request.access.profile.erased_at and not request.path.startswith((privacy, resolve_url("account"))):
            return HttpResponseClientRedirect(privacy) if request.htmx else redirect(privacy)
        try:
            return view(request, *args, **kwargs)
        except Refusal as refusal:
            return problem(request, refusal.message, STATUSES.get(type(refusal), 400))

    return page


def problem(request: PageRequest, message: str, status: int) -> HttpResponse:
    if request.htmx:
        return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    return render(request, "problem.html", {"message": message}, status=status)


def part(
    request: PageRequest, template: str, context: dict[str, Any], *, title: str, status: int = 200
) -> HttpResponse:
    """A fragment for htmx, and otherwise a page that holds it."""
    return render(
        request, template if request.htmx else "part.html", context | {"part": template, "title": title}, status=status
    )


def done(
    request: PageRequest, announcement: str, template: str | None = None, context: dict[str, Any] | None = None
) -> HttpResponse:
    """After an action: the changed fragment for htmx, and otherwise back to the page.

    The announcement may go into a cookie, so it must hold no memory's text.
    """
    if request.htmx:
        return render(
            request, "done.html", (context or {}) | {"part": template, "announcement": announcement, "focus": True}
        )
    messages.success(request, announcement)
    return redirect(way_back(request))


def reloaded(request: PageRequest, announcement: str, address: str) -> HttpResponse:
    """After an action that changes more of the page than a fragment."""
    messages.success(request, announcement)
    return HttpResponseClientRefresh() if request.htmx else redirect(address)


def way_back(request: PageRequest) -> str:
    """The page of this site that a form or a link names as `next`."""
    back = request.POST.get("next") or request.GET.get("next", "")
    return back if back.startswith("/") and url_has_allowed_host_and_scheme(back, None) else resolve_url("memories")
