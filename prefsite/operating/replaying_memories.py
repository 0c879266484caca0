"""The part of a replay that concerns one person's memories. It only ever deletes and restricts."""

from collections.abc import Container
from dataclasses import replace
from typing import Any
from uuid import UUID

from prefsite.operating.ledger_entries import TakenBack
from profiles.index.opened import OpenMemory, Quote, Sharing
from profiles.learning.forgetting import clear_out
from profiles.memory.privacy.deleting import GAP, wipe
from profiles.memory.privacy.tombstones import keep_tombstones
from profiles.memory.privacy.traces import TRACES, trace_digest
from profiles.memory.writing.writer import Writer
from profiles.models import Action, Note, Status

OPENNESS = (Sharing.NONE, Sharing.HEARD, Sharing.ALL)


def replay_memories(writer: Writer, taken: TakenBack) -> None:
    if taken.was_cleared:
        clear_out(writer, at_least=taken.clearings)
    keep_tombstones(writer, taken.tombstones)
    _delete(writer, taken.deleted)
    _drop_traces(writer, taken.left)
    for memory in writer.all():
        if any(str(quote.id) in taken.left for quote in memory.evidence):
            writer.save(_with_quotes_left(writer, memory, taken.left))
    for memory in writer.all():
        if restrictions := taken.restrictions.get(str(memory.id)):
            for each in _with_merges(writer, memory):
                _restrict(writer, each, restrictions)


def bar_lost_restrictions(writer: Writer, taken: TakenBack) -> None:
    """A resend would teach again, without its restriction, a memory that the backup lacks."""
    for memory_id, tombstones in taken.words.items():
        held = taken.restrictions[memory_id]
        if not writer.get(UUID(memory_id)) and (
            held.get("paused") or held.get("sensitive") or held.get("sharing") == Sharing.NONE
        ):
            keep_tombstones(writer, tombstones)


def keep_only(writer: Writer, ids: Container[str]) -> None:
    """Every other memory, quote, note and trace goes."""
    traces = [row for model in TRACES for row in model.objects.filter(profile=writer.profile).only("id")]
    quotes = [quote for memory in writer.all() for quote in memory.evidence]
    deleted = {str(memory.id) for memory in writer.all() if str(memory.id) not in ids}
    gone = [str(each.id) for rows in (traces, quotes, writer.notes()) for each in rows if str(each.id) not in ids]
    replay_memories(writer, TakenBack(deleted=deleted, left=dict.fromkeys(gone, False)))


def _delete(writer: Writer, ids: set[str]) -> None:
    named = [memory for memory in writer.all() if str(memory.id) in ids]
    doomed = {each.id: each for memory in named for each in _with_merges(writer, memory)}
    for memory in writer.all():
        if memory.successor_id in doomed and memory.id not in doomed:  # it outlived what had displaced it
            writer.save(replace(memory, successor_id=None, status=Status.PAUSED), Action.PAUSED)
    if doomed:
        wipe(writer, list(doomed.values()))


def _with_merges(writer: Writer, memory: OpenMemory) -> list[OpenMemory]:
    """A merge may have been undone since, and here its result still speaks for this memory."""
    found = [writer.get(memory.id) or memory]
    while (last := found[-1]).status == Status.MERGED and last.successor_id and (heir := writer.get(last.successor_id)):
        found.append(heir)
    return found


def _drop_traces(writer: Writer, left: dict[str, str | bool]) -> None:
    """The ledger cannot say which words a row lost, so one that still differs from what was left goes whole."""
    profile = writer.profile
    notes = Note.objects.filter(profile=profile).values_list("id", flat=True)
    writer.remove_notes(each for each in notes if str(each) in left)
    for model in TRACES:
        for row in model.objects.filter(profile=profile):
            if str(row.id) in left and left[str(row.id)] != trace_digest(profile, row.open_or_report(profile)):
                row.delete()


def _with_quotes_left(writer: Writer, memory: OpenMemory, left: dict[str, str | bool]) -> OpenMemory:
    def cut(quote: Quote) -> Quote:
        digest = trace_digest(writer.profile, quote.quote)
        return quote if left.get(str(quote.id), digest) == digest else replace(quote, quote=GAP)

    kept = [quote for quote in memory.evidence if left.get(str(quote.id), True)]
    unheard = {str(quote.agent_id) for quote in memory.evidence} - {str(quote.agent_id) for quote in kept}
    evidence = tuple(map(cut, kept or memory.evidence[:1]))
    return replace(memory.saying(heard_by=memory.content.heard_by - unheard), evidence=evidence)


def _restrict(writer: Writer, memory: OpenMemory, restrictions: dict[str, Any]) -> None:
    content = memory.content
    guarded = memory.saying(
        sensitive=content.sensitive or restrictions.get("sensitive", False),
        sharing=min(content.sharing, Sharing(restrictions.get("sharing", Sharing.ALL)), key=OPENNESS.index),
    )
    is_stopped = any(map(restrictions.get, ("paused", "corrected", "replaced")))
    if is_stopped and not memory.successor_id and memory.status != Status.PAUSED:
        writer.save(replace(guarded, status=Status.PAUSED), Action.PAUSED)
    elif guarded.content != content:
        writer.save(guarded, Action.EDITED)
