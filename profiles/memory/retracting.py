"""Work out what a write took back, by comparing before with after."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any
from uuid import UUID

from profiles.access.retractions import Retracted, record
from profiles.index.opened import OpenMemory
from profiles.language.text import wording
from profiles.memory.reading import with_earlier_versions
from profiles.models import Conversation, Event, Pattern, Profile, Status, Transcript, Vote
from profiles.webhooks import Webhook, announce

if TYPE_CHECKING:
    from profiles.memory.ledger import Ledger

TRACES = (Conversation, Transcript, Event, Pattern, Vote)


def record_restrictions(ledger: "Ledger") -> None:
    """Whichever operation paused, guarded, corrected or replaced a memory, or lifted a restriction."""
    alike = defaultdict(list)
    for memory in filter(None, ledger.changes.values()):
        if (before := ledger.index.get(memory.id)) and (changed := _changed_restrictions(ledger, before, memory)):
            alike[tuple(changed.items())].append(memory)
    for restrictions, memories in alike.items():
        # Earlier versions are named too, since a backup may hold one of them as the current one.
        ids = ids_of(with_earlier_versions(memories, ledger.all()))
        words = {str(each.id): sorted(tombstones_for(ledger.profile, words_of(each))) for each in memories}
        record(Retracted.RESTRICTED, ledger.profile, memories=ids, restrictions=dict(restrictions), words=words)
    for is_replaced in (True, False):
        turned = [
            memory
            for memory in filter(None, ledger.changes.values())
            if (before := ledger.index.get(memory.id))
            and (before.status == Status.REPLACED) != (memory.status == Status.REPLACED) == is_replaced
        ]
        if turned:
            record(
                Retracted.RESTRICTED, ledger.profile, memories=ids_of(turned), restrictions={"replaced": is_replaced}
            )
    _announce_rewordings(ledger)


@contextmanager
def recording_traces(ledger: "Ledger") -> Iterator[None]:
    """Records each line, turn, event, pattern, vote and quote that goes inside this, or loses words."""
    profile, rows, memories = ledger.profile, _sealed(ledger.profile), dict(ledger.changes)
    yield
    after = _sealed(profile)
    left = {str(row): row in after and _digest_of(profile, row) for row in rows if rows[row] != after.get(row)}
    for memory in filter(None, ledger.changes.values()):
        if before := memories.get(memory.id) or ledger.index.get(memory.id):
            quotes = {quote.id: trace_digest(profile, quote.quote) for quote in memory.evidence}
            left |= {str(gone.id): quotes.get(gone.id, False) for gone in set(before.evidence) - set(memory.evidence)}
    if left:
        record(Retracted.TRACES, profile, left=left)


def trace_digest(profile: Profile, payload: Any) -> str:
    """Of what was left of a row, so that a replay can tell whether the backup's holds any more than that."""
    return profile.key.digest("trace", json.dumps(payload, sort_keys=True))


def words_of(memory: OpenMemory) -> set[str]:
    return {memory.text, *(quote.quote for quote in memory.evidence)}


def tombstones_for(profile: Profile, texts: Iterable[str]) -> set[str]:
    return {profile.key.digest("deleted", wording(text)) for text in texts}


def ids_of(memories: Iterable[OpenMemory]) -> list[str]:
    return [str(memory.id) for memory in memories]


def _announce_rewordings(ledger: "Ledger") -> None:
    """Only the person's own are recorded as corrections, but a cache must follow an agent's too."""
    written = filter(None, ledger.changes.values())
    reworded = [each for each in written if (before := ledger.index.get(each.id)) and before.text != each.text]
    if reworded and not ledger.access.by_person:
        announce(Webhook.CORRECTED, ledger.profile, ids_of(reworded))


def _changed_restrictions(ledger: "Ledger", before: OpenMemory, after: OpenMemory) -> dict[str, Any]:
    was, now = (
        {"paused": each.status == Status.PAUSED, "sensitive": each.content.sensitive, "sharing": each.content.sharing}
        for each in (before, after)
    )
    if after.status not in (Status.ACTIVE, Status.PAUSED):  # passing into history lifts no pause
        del now["paused"]
    changed = {name: value for name, value in now.items() if value != was[name]}
    return changed | {"corrected": True} if ledger.access.by_person and _is_corrected(before, after) else changed


def _is_corrected(old: OpenMemory, new: OpenMemory) -> bool:
    """Whether the old one would be told in words, in scenes or at times that the new one is not."""
    is_confined = bool(new.content.scenes) and not (old.content.scenes and old.content.scenes <= new.content.scenes)
    ends_sooner = new.expires_at is not None and (old.expires_at is None or new.expires_at < old.expires_at)
    is_withdrawn = new.status == Status.FADED and old.status != Status.FADED
    return new.text != old.text or is_confined or ends_sooner or is_withdrawn


def _sealed(profile: Profile) -> dict[UUID, int]:
    tables = (model.objects.filter(profile=profile).values_list("id", "sealed") for model in TRACES)
    return {row: hash(bytes(sealed)) for table in tables for row, sealed in table}


def _digest_of(profile: Profile, row_id: UUID) -> str:
    row = next(row for model in TRACES for row in model.objects.filter(id=row_id))
    return trace_digest(profile, row.open(profile))
