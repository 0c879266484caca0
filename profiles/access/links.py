"""One-time links: the operator's way to sign a person in, and the way to the first account."""

from dataclasses import replace
from datetime import timedelta
from uuid import uuid4

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from profiles.access.reach import Access
from profiles.errors import Missing
from profiles.models import Agent, Disclosure, Profile, SignInLink, User
from profiles.vault.tokens import new_token, token_hash

PORTAL_LIFE = timedelta(minutes=10)
SECOND_TAP_LIFE = timedelta(minutes=1)
FIRST_ACCOUNT_LIFE = timedelta(days=1)


def portal_token(access: Access, *, locale: str = "", return_url: str = "") -> str:
    access.require_portal()
    with access.enrolled().locked() as profile:
        profile.seal(replace(profile.details, locale=locale, return_url=return_url))
        profile.save(update_fields=["sealed"])
        return _mint(PORTAL_LIFE, profile, access.agent)


def first_account_token() -> str | None:
    """A new link, which ends the last one. None once there is an admin."""
    SignInLink.objects.filter(profile=None).delete()
    return None if _has_admin() else _mint(FIRST_ACCOUNT_LIFE)


def is_portal_token(token: str) -> bool:
    return _live(token).filter(profile__isnull=False, spent_by="").exists()


def has_signed_in(token: str, user: User) -> bool:
    """Whether this link has just been spent on this user."""
    return _live(token).filter(profile__user=user).exclude(spent_by="").exists()


def is_first_account_token(token: str) -> bool:
    return _live(token).filter(profile=None).exists() and not _has_admin()


@transaction.atomic
def spend_portal_token(token: str, *, browser: str = "") -> User:
    """`browser` is a secret of the caller's. A second tap abandons the first answer, so that caller may ask again."""
    profile = Profile.objects.select_for_update().filter(signinlink__in=_live(token)).first()
    if not profile or (profile.user and not profile.user.came_by_portal):
        raise _spent()
    spender = token_hash(browser or new_token())
    if not (link := _live(token).filter(spent_by__in=("", spender)).first()):
        raise _spent()
    if not link.spent_by:
        _live(token).update(spent_by=spender, expires_at=timezone.now() + SECOND_TAP_LIFE)
        if link.agent_id:
            entry = Disclosure(profile=profile, agent_id=link.agent_id, route=Disclosure.Route.SIGN_IN)
            entry.seal({})
            entry.save(force_insert=True)
    if not profile.user:
        profile.user = User.objects.create_user(f"portal-{uuid4().hex}")
        profile.save(update_fields=["user"])
    return profile.user


@transaction.atomic
def create_first_account(token: str, *, username: str, password: str) -> User:
    if not is_first_account_token(token):
        raise _spent()
    _spend(token)
    return User.objects.create_superuser(username, password=password)


def _has_admin() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def _mint(life: timedelta, profile: Profile | None = None, agent: Agent | None = None) -> str:
    SignInLink.objects.filter(expires_at__lt=timezone.now()).delete()
    token = new_token()
    SignInLink.objects.create(
        token_hash=token_hash(token), profile=profile, agent=agent, expires_at=timezone.now() + life
    )
    return token


def _live(token: str) -> QuerySet[SignInLink]:
    return SignInLink.objects.filter(token_hash=token_hash(token), expires_at__gt=timezone.now())


def _spend(token: str) -> None:
    deleted, _by_model = _live(token).delete()
    if not deleted:
        raise _spent()


def _spent() -> Missing:
    return Missing(_("This link has been used, or has expired."))
