"""A person's account. allauth does the work; here is who is offered which part of it."""

from typing import Any, cast

from allauth.account import views as accounts
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.decorators import rate_limit
from allauth.socialaccount.providers.openid_connect import views as provider
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe
from requests import RequestException

from profiles.errors import Forbidden, Missing
from profiles.memory.privacy.erasing import delete_account
from profiles.models import User
from profiles.transfer.uploads import sweep
from profiles.web.account_forms import EMAIL_HELP, EmailForm, PasswordForm
from profiles.web.accounts import has_own_password
from profiles.web.pages import PageRequest, person_page, require_form


class SignIn(accounts.LoginView):
    def get_context_data(self, **kwargs: Any) -> Any:
        return super().get_context_data(**kwargs) | {"is_open": settings.PREFSITE_SIGN_UP}


@person_page
@require_safe
def account(request: PageRequest) -> HttpResponse:
    context = {"has_password": _has_password(request), "sends_mail": bool(settings.EMAIL_HOST)}
    is_verified = EmailAddress.objects.filter(user=request.user, verified=True).exists()
    return render(
        request, "account/page.html", context | {"provider": settings.PREFSITE_OIDC_NAME, "is_verified": is_verified}
    )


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
    if address := form.save():
        address.send_confirmation(request)
    messages.success(request, _("Saved. Open the link that was sent to it.") if address else _("Saved."))
    return redirect("account")


@person_page
@require_safe
def confirm_email(request: PageRequest, key: str) -> HttpResponse:
    """Only for whoever is signed in to that account, or a mistyped address would give it to a stranger."""
    confirmation = EmailConfirmationHMAC.from_key(key)
    if confirmation and confirmation.email_address.user == request.user:
        confirmation.confirm(request)
        messages.success(request, _("Your address is confirmed."))
    elif not EmailAddress.objects.filter(user=request.user, verified=True).exists():
        raise Missing(_("This link has expired, or is for another account. Save your address again for a new one."))
    return redirect("account")


@person_page
@require_form
@sensitive_post_parameters()
@rate_limit(action="change_password")
def delete(request: PageRequest) -> HttpResponse:
    if cast(User, request.user).came_by_portal:  # their account goes with their memory
        return redirect("privacy-erase")
    posted = request.POST if request.method == "POST" else None
    form = PasswordForm(posted, user=request.user) if _has_password(request) else None
    if posted is None or (form and not form.is_valid()):
        return render(request, "account/delete.html", {"form": form})
    receipt = delete_account(cast(User, request.user))
    sweep()
    logout(request)
    return render(request, "account/delete.html", {"receipt": receipt})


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
