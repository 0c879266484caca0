"""Erase or export a person at their request. The receipt is an entry in the admin's log, which outlasts them."""

import hashlib
import json
from typing import Any, cast

from django.contrib.admin.models import CHANGE, DELETION, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import QuerySet
from django.http import HttpRequest

from audit.admin.revealing import Looking, reveal_all
from profiles.access.reach import as_system
from profiles.memory.privacy.erasing import erase
from profiles.models import Profile, User


def erase_person(request: HttpRequest, profile: Profile) -> LogEntry:
    memories = profile.memory_set.count()
    erase(as_system(profile))
    return _receipt(request, profile, DELETION, memories=memories)


def export_person(request: HttpRequest, profile: Profile, *, reason: str) -> tuple[bytes, LogEntry]:
    exported = reveal_all(Looking.by(request, reason=reason), profile)
    digest = hashlib.sha256(exported).hexdigest()
    return exported, _receipt(request, profile, CHANGE, memories=profile.memory_set.count(), sha256=digest)


def receipts() -> QuerySet[LogEntry]:
    return LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(Profile)).select_related("user")


def facts_of(receipt: LogEntry) -> Any:
    return json.loads(receipt.change_message)


def _receipt(request: HttpRequest, profile: Profile, action: int, **facts: Any) -> LogEntry:
    return LogEntry.objects.create(
        user=cast(User, request.user),
        content_type=ContentType.objects.get_for_model(Profile),
        object_id=str(profile.id),
        object_repr=str(profile),
        action_flag=action,
        change_message=json.dumps(facts),
    )
