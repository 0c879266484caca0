"""Find what each of a guest's rows became in a join. The ledger keeps that, so that a restore can join them again."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from uuid import UUID

from profiles.memory.writing.writer import Writer
from profiles.models import Conversation, Event, Pattern, Transcript, Vote
from profiles.models.sealed import intact
from profiles.transfer.restoring import id_here

TIMED_BY = {Transcript: "said_at", Event: "occurred_at", Pattern: "seen_at"}


def counterparts(person: Writer, guest: Writer, lookups: Mapping[str, str]) -> dict[str, list[str]]:
    """The person's ids, by the guest's. Rows that did not move are absent, and one in doubt has each that it may be."""
    here = defaultdict(list)
    for row_id, content in _rows(person, {}):
        here[content].append(str(row_id))
    found: dict[UUID, list[str]] = defaultdict(list)
    for row_id, content in _rows(guest, lookups):
        found[row_id] = found[row_id] or here[content]
    for memory in guest.all():
        if moved := person.get(id_here(person.profile.id, memory.id, memory.revision)):
            found[memory.id] = [str(moved.id)]
    return {str(row_id): ids for row_id, ids in found.items() if ids}


def _rows(writer: Writer, lookups: Mapping[str, str]) -> Iterator[tuple[UUID, Hashable]]:
    """Each with what a move leaves unchanged. A memory that went into another is known by its quotes."""
    profile = writer.profile
    for memory in writer.all():
        yield memory.id, ("memory", memory.text)
        for quote in memory.evidence:
            yield memory.id, ("memory", quote.quote, quote.said_at)
            yield quote.id, ("quote", quote.quote, quote.said_at)
    for note in writer.notes():
        yield note.id, ("note", note.text, note.said_on)
    for row_id, lookup in Conversation.objects.filter(profile=profile).values_list("id", "lookup"):
        yield row_id, (Conversation, lookups.get(lookup, lookup))
    for model, field in TIMED_BY.items():
        for row_id, at in model._default_manager.filter(profile=profile).values_list("id", field):
            yield row_id, (model, at)
    for row, vote in intact(profile, Vote.objects.filter(profile=profile)):
        yield row.id, (Vote, vote["feature"])
