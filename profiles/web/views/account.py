"""A person's account. allauth does the work; here is who is offered which part of it."""

from typing import Any

from allauth.account import views as accounts
from allauth.decorators import rate_limit
from allauth.socialaccount.providers.openid_connect import views as provider
from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe
from requests import RequestException

from profiles.errors import Forbidden
from profiles.models import User
from profiles.web.account_forms import EMAIL_HELP, EmailForm
from profiles.web.accounts import has_own_password
from profiles.web.pages import PageRequest, person_page


class SignIn(accounts.LoginView):
    def get_context_data(self, **kwargs: Any) -> Any:
        return super().get_context_data(**kwargs) | {"is_open": settings.PREFSITE_SIGN_UP}


@person_page
@require_safe
def account(request: PageRequest) -> HttpResponse:
    context = {"has_password": _has_password(request), "sends_mail": bool(settings.EMAIL_HOST)}
    return render(request, "account/page.html", context | {"provider": settings.PREFSITE_OIDC_NAME})


@person_page
def change_password(request: PageRequest) -> HttpResponse:
    _require_password(request)
    response: HttpResponse = accounts.password_change(request)
    return response


@person_page
@sensitive_post_parameters()
@rate_limit(action="change_password")
def change_email(request: PageRequest) -> HttpResponse:
    _require_password(request)
    if not settings.EMAIL_HOST:
        raise Http404
    form = EmailForm(request.POST if request.method == "POST" else None, user=request.user)
    if not form.is_valid():
        form.initial["email"] = form.user.email
        return render(request, "account/email.html", {"form": form, "lead": EMAIL_HELP})
    form.save()
    messages.success(request, _("Saved."))
    return redirect("account")


def ask_for_reset(request: HttpRequest) -> HttpResponse:
    return accounts.password_reset(request) if settings.EMAIL_HOST else render(request, "account/no_mail.html")


def go_to_provider(request: HttpRequest, provider_id: str) -> HttpResponse:
    try:
        response: HttpResponse = provider.login(request, provider_id)
    except RequestException:
        return render(request, "socialaccount/authentication_error.html", status=502)
    return response


def _has_password(request: PageRequest) -> bool:
    return isinstance(request.user, User) and has_own_password(request.user)


def _require_password(request: PageRequest) -> None:
    if not _has_password(request):
        raise Forbidden(_("You sign in without a password, so there is nothing to change here."))
