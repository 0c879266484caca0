"""Delete an account, with its memory."""

from uuid import uuid4

from django.apps import apps
from django.db import transaction
from django.utils.translation import gettext as _

from profiles.access.reach import as_person
from profiles.access.retractions import record_account
from profiles.errors import Conflict
from profiles.memory.erasing import Receipt, erase
from profiles.models import Profile, User


def delete_account(user: User) -> Receipt:
    others = User.objects.exclude(pk=user.pk)
    if user.is_superuser and others.exists() and not others.filter(is_superuser=True, is_active=True).exists():
        raise Conflict(_("You are this site's only admin. Make someone else an admin first."))
    receipt = erase(as_person(user))
    with transaction.atomic():
        record_account(user, is_deleted=True)
        remove_account(user)
    return receipt


def remove_account(user: User) -> None:
    """Its memory must be erased. An admin's entries in the admin's log stay, under a row that says nothing of them."""
    Profile.objects.filter(user=user).update(user=None)
    if (entries := apps.get_model("admin", "LogEntry").objects.filter(user=user)).exists():
        entries.update(user=User.objects.create_user(f"deleted-{uuid4().hex[:12]}", is_active=False))
    apps.get_model("admin", "LogEntry").objects.filter(content_type__model="user", object_id=user.pk).update(
        object_repr=""
    )
    user.delete()
