"""Move every data key to the first master key, and retire the master keys that wrap nothing."""

import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from uuid import UUID

from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.db import transaction
from django.db.models import Count, QuerySet

from profiles.jobs.scrubbing import scrub_after_commit
from profiles.models import Installation, Profile
from profiles.models.installation import KEY_FIELDS, KeyHolder
from profiles.vault import master
from profiles.vault.sealing import BrokenSeal

HOLDERS = (Installation, Profile)
BATCH = 100
REST_SECONDS = 0.03
"""SQLite keeps no queue for its lock, so without a rest the server's writes would not get a turn."""


@dataclass
class Rewrapped:
    count: int = 0
    unopened: list[UUID] = field(default_factory=list)


def keys_in_use() -> Counter[str]:
    """How many data keys each master key wraps."""
    counts: Counter[str] = Counter()
    for model in HOLDERS:
        counts.update(dict(_holding(model).values_list("master_name").annotate(Count("pk"))))
    return counts


def fits(name: str) -> bool:
    """Whether the master key of this name is at hand, and is the one that the rows mean by it."""
    for row in (row for model in HOLDERS for row in _holding(model).filter(master_name=name).only(*KEY_FIELDS)[:10]):
        with suppress(BrokenSeal, ImproperlyConfigured):
            row.unwrap()
            return True
    return False


def rewrap_all() -> Rewrapped:
    """Safe to kill and to repeat: each row names its master key, and both keys are there throughout."""
    done = Rewrapped()
    for model in HOLDERS:
        # Again and again, for the rows that were busy, and those made by a request that had read the old key.
        while ids := sorted(set(_behind(model).values_list("pk", flat=True)) - set(done.unopened)):
            for start in range(0, len(ids), BATCH):
                _rewrap(_behind(model).filter(pk__in=ids[start : start + BATCH]), done)
                time.sleep(REST_SECONDS)
    if profile := Profile.objects.first():
        scrub_after_commit(profile)  # the old wrappings are still in the write-ahead log
    return done


def require_retirable(name: str) -> None:
    if name not in master.names():
        raise CommandError(f"There is no master key called {name} in {master.whereabouts()}. See `prefsite keys`.")
    if name == master.names()[0]:
        raise CommandError(f"{name} is the current master key. Run `prefsite rotate-key` first.")
    if count := keys_in_use()[name]:
        raise CommandError(f"{name} still wraps {count} data keys. Run `prefsite rotate-key --finish` first.")


@transaction.atomic
def _rewrap(rows: QuerySet[KeyHolder], done: Rewrapped) -> None:
    """Each is read under its lock, so a key that was erased meanwhile is not written back."""
    for row in rows.select_for_update(skip_locked=True).only(*KEY_FIELDS):
        try:
            row.hold(row.unwrap())
        except BrokenSeal:
            done.unopened.append(row.pk)
        else:
            row.save(update_fields=KEY_FIELDS)
            done.count += 1


def _holding(model: type[KeyHolder]) -> QuerySet[KeyHolder]:
    return model._default_manager.exclude(master_name="")


def _behind(model: type[KeyHolder]) -> QuerySet[KeyHolder]:
    return _holding(model).exclude(master_name=master.names()[0])
