"""One-time links. Each opens a page with a button, so that a link preview cannot spend it."""

from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from profiles.access.links import (
    create_first_account,
    has_signed_in,
    is_first_account_token,
    is_portal_token,
    spend_portal_token,
)
from profiles.errors import Missing
from profiles.models import User
from profiles.web.forms import FirstAccountForm
from profiles.web.pages import require_form


@csrf_exempt
@never_cache
@require_form
def portal(request: HttpRequest, token: str) -> HttpResponse:
    """The CSRF check comes second, since signing in changes the token and a second tap still carries the old one."""
    if isinstance(request.user, User) and has_signed_in(token, request.user):
        return redirect(settings.LOGIN_REDIRECT_URL)
    return _enter(request, token)


@csrf_protect
def _enter(request: HttpRequest, token: str) -> HttpResponse:
    if request.method != "POST":
        return render(request, "links/portal.html") if is_portal_token(token) else _spent(request)
    try:
        user = spend_portal_token(token, browser=request.META.get("CSRF_COOKIE", ""))
    except Missing:
        return _spent(request)
    login(request, user)
    request.session.set_expiry(settings.PREFSITE_PORTAL_SESSION_SECONDS)
    return redirect(settings.LOGIN_REDIRECT_URL)


@never_cache
@require_form
def first_account(request: HttpRequest, token: str) -> HttpResponse:
    if not is_first_account_token(token):
        return _spent(request, is_first_account=True)
    form = FirstAccountForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "links/first_account.html", {"form": form})
    try:
        user = create_first_account(
            token, username=form.cleaned_data["username"], password=form.cleaned_data["password1"]
        )
    except Missing:
        return _spent(request, is_first_account=True)
    login(request, user)
    return redirect("try-it" if settings.PREFSITE_TRY_IT else settings.LOGIN_REDIRECT_URL)


def _spent(request: HttpRequest, *, is_first_account: bool = False) -> HttpResponse:
    return render(request, "links/spent.html", {"is_first_account": is_first_account}, status=410)
