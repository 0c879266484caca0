"""What every memory page shares: the person's access, and how an action is answered.

Decorate a view with `person_page`, call one operation, and answer with `done`. The browser then redraws what changed,
and keeps the focus. Put `{% form_fields %}` in each form in place of `{% csrf_token %}`. It makes a form act once
however often it is sent, and never for someone else who has since signed in. One that is meant to be sent again takes
`repeatable=True`.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from itertools import islice
from typing import Any, Concatenate, ParamSpec
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render, resolve_url
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from profiles.access.reach import Access, as_person
from profiles.errors import Conflict, Forbidden, Missing, Refusal
from profiles.index.opened import OpenMemory
from profiles.models import User
from profiles.vault.addresses import open_from_address, seal_for_address

Arguments = ParamSpec("Arguments")
STATUSES = {Forbidden: 403, Missing: 404, Conflict: 409}
INVALID = 422
SEARCH = "for"
MOST_NAMED = 3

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


def panel(request: PageRequest, name: str, context: dict[str, Any], *, title: str, status: int = 200) -> HttpResponse:
    """As `part`, with the styles of the Agents and Privacy pages."""
    template = name if request.htmx else "privacy/part.html"
    return render(request, template, {"part": name, "title": title, **context}, status=status)


def done(request: PageRequest, announcement: str, *, to: str = "", replaced: Iterable[OpenMemory] = ()) -> HttpResponse:
    """After any action the whole page is drawn again, so that no part of it can be stale.

    The announcement goes into a cookie, so it must hold no memory's text. What was `replaced` goes by its id.
    """
    messages.success(request, announcement, extra_tags=" ".join(each.id.hex for each in islice(replaced, MOST_NAMED)))
    return redirect(to or way_back(request))


def way_back(request: PageRequest) -> str:
    """The page of this site that the person is on, or that a form or a link names as `next`."""
    back = request.htmx.current_url_abs_path or request.POST.get("next") or request.GET.get("next", "")
    return back if back.startswith("/") and url_has_allowed_host_and_scheme(back, None) else resolve_url("memories")


def searching_for(request: PageRequest, page: str, fields: Mapping[str, Any]) -> HttpResponse:
    """A search is posted, and then lives in the address, sealed."""
    given = {name: value for name, value in fields.items() if value}
    query = {SEARCH: seal_for_address(request.access.profile.key, given)} if given else None
    return redirect(reverse(page, query=query))


def search_in(request: PageRequest, address: QueryDict) -> dict[str, Any]:
    return open_from_address(request.access.profile.key, address.get(SEARCH, ""))


def query_behind(request: PageRequest) -> QueryDict:
    """That of the page which a form was sent from."""
    return QueryDict(urlsplit(way_back(request)).query) if request.method == "POST" else request.GET
