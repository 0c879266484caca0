"""This site's terms for allauth. Whoever came by a portal link can gain no other way in.

Sign-in is throttled by allauth's defaults. Five wrong passwords close an account for five minutes, and one address may
fail ten times a minute.
"""

import logging
from copy import copy
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialLogin
from allauth.socialaccount.providers.base import AuthProcess
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from profiles.models import Profile, User

logger = logging.getLogger(__name__)


def has_own_password(user: User) -> bool:
    return user.has_usable_password() and not user.socialaccount_set.exists()  # type: ignore[attr-defined]


class AccountAdapter(DefaultAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return bool(settings.PREFSITE_SIGN_UP)

    def add_message(self, *args: object, **kwargs: object) -> None:
        """The page that follows already shows that someone has signed in or out."""

    def get_login_redirect_url(self, request: HttpRequest) -> str:
        is_erased = Profile.objects.filter(user=request.user.pk, erased_at__isnull=False).exists()
        return reverse("privacy" if is_erased else settings.LOGIN_REDIRECT_URL)

    def set_password(self, user: User, password: str) -> None:
        if not has_own_password(user):
            raise PermissionDenied
        super().set_password(user, password)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        messages.success(request, _("Your password is changed, and other browsers are signed out."))
        return reverse("account")

    def get_reset_password_from_key_url(self, key: str) -> str:
        """Never from the Host header, which whoever asks for the mail has chosen."""
        return f"{settings.PREFSITE_URL}{urlsplit(super().get_reset_password_from_key_url(key)).path}"

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        """The page says the same whatever happens here, so that it tells nobody who has an account."""
        if (
            has_own_password(user)
            and EmailAddress.objects.filter(user=user, email__iexact=email, verified=True).exists()
        ):
            try:
                super().send_password_reset_mail(user, email, context)
            except OSError:
                logger.exception("The mail server did not take a password reset")

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return f"{settings.PREFSITE_URL}{reverse('account_confirm_email', args=[emailconfirmation.key])}"

    def send_confirmation_mail(self, request: HttpRequest, emailconfirmation: Any, signup: bool) -> None:
        try:
            super().send_confirmation_mail(request, emailconfirmation, signup=False)
        except OSError:
            logger.exception("The mail server did not take an address's confirmation")

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        """Count wrong passwords under one host. allauth counts by the Host header, which the guesser can vary."""
        at_one_host = copy(request)
        at_one_host.META = request.META | {"HTTP_HOST": "localhost"}
        # By name, and unlike any email address: accounts may share an address, and a reset clears its count.
        super().pre_authenticate(at_one_host, username=f"account {credentials.get('username', '')}")


class ProviderAdapter(DefaultSocialAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest, sociallogin: SocialLogin) -> bool:
        """The provider decides who gets in."""
        return True

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        """An identity has an account of its own. It is never joined to another, by request or by address."""
        is_visitor = sociallogin.is_existing and sociallogin.user.came_by_portal
        if is_visitor or sociallogin.state.get("process") != AuthProcess.LOGIN:
            raise PermissionDenied
        sociallogin.email_addresses = []

    def populate_user(self, request: HttpRequest, sociallogin: SocialLogin, data: dict[str, Any]) -> Any:
        return super().populate_user(request, sociallogin, {"username": data.get("username")})
