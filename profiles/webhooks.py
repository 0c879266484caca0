"""Tell the operator's app what a person took back, in the form of Standard Webhooks. It is told ids, never text.

The ids may include memories that the operator's agents never saw. A restore sends again the webhooks that were waiting
in its backup.
"""

import base64
import hmac
import logging
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from enum import StrEnum

import httpx2
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.utils import timezone

from profiles.models import Delivery, Profile
from profiles.vault.sealing import BrokenSeal

WAITS = [timedelta(seconds=10), *(timedelta(minutes=each) for each in (1, 5, 30, 120, 300, 600, 1440))]
"""After each failed attempt but the last."""
TIMEOUT_SECONDS = 10
LEASE = timedelta(seconds=45)
STALE_AFTER = timedelta(days=7)
MOST_IDS = 400
logger = logging.getLogger(__name__)


class Webhook(StrEnum):
    CORRECTED = "memory.corrected"
    REPLACED = "memory.replaced"
    PAUSED = "memory.paused"
    RESUMED = "memory.resumed"
    SHARING_CHANGED = "memory.sharing_changed"
    DELETED = "memory.deleted"
    TRACES_DELETED = "traces.deleted"
    CHOICES_CHANGED = "person.choices_changed"
    CLEARED = "person.cleared"
    ERASED = "person.erased"
    JOINED = "person.joined"


def announce(webhook: Webhook, profile: Profile, ids: Sequence[str] = ()) -> None:
    """Call in the transaction that does it. This only writes rows, so no request waits for the operator's app."""
    if not (settings.PREFSITE_WEBHOOK_URL and (user := _operator_id(profile))):
        return
    for start in range(0, len(ids) or 1, MOST_IDS):
        data = {"user": user, "ids": ids[start : start + MOST_IDS]}
        delivery = Delivery()
        delivery.seal({"type": webhook, "timestamp": timezone.now().isoformat(), "data": data})
        delivery.save(force_insert=True)


def deliver_due() -> None:
    """One at a time across all workers, so that an app which hangs does not take every thread."""
    while settings.PREFSITE_WEBHOOK_URL and (delivery := _lease_next()):
        row, failure = Delivery.objects.filter(id=delivery.id), _post(delivery)
        if not failure:
            row.delete()
        elif delivery.attempts < len(WAITS):
            logger.warning("Webhook %s failed (%s), and will be sent again", delivery.id, failure)
            row.update(
                attempts=delivery.attempts + 1, due_at=timezone.now() + WAITS[delivery.attempts], leased_until=None
            )
        else:
            logger.error("Webhook %s failed (%s) on its last attempt, and is dropped", delivery.id, failure)
            row.delete()


def prune_deliveries() -> int:
    """Those that were left when webhooks were switched off. They may name someone who has been erased."""
    return Delivery.objects.filter(due_at__lt=timezone.now() - STALE_AFTER).delete()[0]


def _operator_id(profile: Profile) -> str:
    """None for a password account or an invented person. Nor if the profile does not open: it can still be erased."""
    with suppress(BrokenSeal, ImproperlyConfigured):
        return profile.details.operator_id if profile.lookup and not profile.is_invented else ""
    return ""


def _lease_next() -> Delivery | None:
    now = timezone.now()
    if Delivery.objects.filter(leased_until__gt=now).exists():
        return None
    due = Delivery.objects.filter(due_at__lte=now).exclude(leased_until__gt=now)
    delivery = due.order_by("due_at").first()
    return delivery if delivery and due.filter(id=delivery.id).update(leased_until=now + LEASE) else None


def _post(delivery: Delivery) -> str:
    """Returns why it failed, if it did. The answer's body is never read."""
    try:
        body = delivery.open()
        with httpx2.stream(
            "POST",
            settings.PREFSITE_WEBHOOK_URL,
            content=body,
            headers=_headers(delivery, body),
            timeout=TIMEOUT_SECONDS,
            follow_redirects=False,
        ) as response:
            return "" if response.is_success else f"status {response.status_code}"
    except (httpx2.HTTPError, BrokenSeal) as error:
        return type(error).__name__


def _headers(delivery: Delivery, body: bytes) -> dict[str, str]:
    timestamp = str(int(timezone.now().timestamp()))
    signature = hmac.digest(settings.PREFSITE_WEBHOOK_SECRET, f"{delivery.id}.{timestamp}.".encode() + body, "sha256")
    return {
        "content-type": "application/json",
        "webhook-id": str(delivery.id),
        "webhook-timestamp": timestamp,
        "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
    }
