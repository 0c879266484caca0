"""Erase a whole profile, delete its account, or enrol its id again."""

from dataclasses import dataclass
from datetime import datetime
from functools import partial
from uuid import UUID, uuid4

from allauth.idp.oidc.models import Token
from django.apps import apps
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from profiles.access.reach import Access, as_person, as_system
from profiles.access.retractions import Retracted, record, record_account
from profiles.errors import Conflict
from profiles.index.cache import close
from profiles.index.notebook import close_notebook
from profiles.jobs.scrubbing import scrub_after_commit
from profiles.models import Agent, Profile, User
from profiles.models.details import Details
from profiles.models.installation import KEY_FIELDS
from profiles.vault.uploads import remove_files_of


@dataclass(frozen=True)
class Receipt:
    reference: UUID
    """The profile's id, under which the operator's ledger has the erasure."""
    at: datetime


def erase(access: Access) -> Receipt:
    """Destroys the key and every row under it. An id that was never seen is marked all the same."""
    access.require_portal()
    for guest in Profile.objects.filter(joining=access.profile.id):
        erase(as_system(guest))
    with access.enrolled().locked(even_erased=True) as profile:
        record(Retracted.ERASED, profile)  # while the operator's id for them can still be read
        close(profile)
        close_notebook(profile)
        erase_sandbox(profile)
        # Personal tokens go last, since the other rows point to them.
        for relation in sorted(Profile._meta.related_objects, key=lambda each: each.related_model is Agent):
            relation.related_model._default_manager.filter(**{relation.field.name: profile}).delete()
        Token.objects.filter(user__profile=profile).delete()
        visitor = profile.user if profile.user and profile.user.came_by_portal else None
        if visitor:
            profile.user = None
        profile.wrapped_key, profile.master_name, profile.sealed = b"", "", b""
        profile.erased_at, profile.generation = timezone.now(), profile.generation + 1
        profile.joining = None
        profile.save(update_fields=[*KEY_FIELDS, "sealed", "user", "erased_at", "generation", "joining"])
        if visitor:
            visitor.delete()  # which ends their sign-ins
        transaction.on_commit(partial(remove_files_of, profile.id), robust=True)
        scrub_after_commit(profile)
    return Receipt(profile.id, profile.erased_at)


def enrol(access: Access) -> None:
    """Starts an erased id afresh, with a new key. Any other is left as it is."""
    access.require_portal()
    with access.enrolled().locked(even_erased=True) as profile:
        if profile.erased_at:
            profile.begin(Details(operator_id=access.operator_id))
            profile.save(update_fields=[*KEY_FIELDS, "sealed", "erased_at"])
            record(Retracted.ENROLLED, profile)


def erase_sandbox(profile: Profile) -> None:
    for sandbox in Profile.objects.filter(lookup=profile.sandbox_lookup):
        close(sandbox)
        close_notebook(sandbox)
        sandbox.delete()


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
