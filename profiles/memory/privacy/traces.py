"""Record which lines, turns, events, habits, votes and quotes a deletion touched, so that a restore can repeat it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from profiles.access.retractions import Retracted, record
from profiles.memory.writing.writer import Writer
from profiles.models import Conversation, Event, Pattern, Profile, Transcript, Vote

TRACES = (Conversation, Transcript, Event, Pattern, Vote)


@contextmanager
def recording_traces(writer: Writer) -> Iterator[None]:
    """Records each line, turn, event, pattern, vote and quote that goes inside this, or loses words."""
    profile, rows, memories = writer.profile, _sealed(writer.profile), dict(writer.changes)
    yield
    after = _sealed(profile)
    left = {str(row): row in after and _digest_of(profile, row) for row in rows if rows[row] != after.get(row)}
    for memory in filter(None, writer.changes.values()):
        if before := memories.get(memory.id) or writer.index.get(memory.id):
            quotes = {quote.id: trace_digest(profile, quote.quote) for quote in memory.evidence}
            left |= {str(gone.id): quotes.get(gone.id, False) for gone in set(before.evidence) - set(memory.evidence)}
    if left:
        record(Retracted.TRACES, profile, left=left)


def trace_digest(profile: Profile, payload: Any) -> str:
    """Of what was left of a row, so that a replay can tell whether the backup's holds any more than that."""
    return profile.key.digest("trace", json.dumps(payload, sort_keys=True))


def _sealed(profile: Profile) -> dict[UUID, int]:
    tables = (model.objects.filter(profile=profile).values_list("id", "sealed") for model in TRACES)
    return {row: hash(bytes(sealed)) for table in tables for row, sealed in table}


def _digest_of(profile: Profile, row_id: UUID) -> str:
    row = next(row for model in TRACES for row in model.objects.filter(id=row_id))
    return trace_digest(profile, row.open(profile))
