"""The part of a replay that concerns one person's memories. It only ever deletes and restricts."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from prefsite.operating.ledger import TakenBack
from profiles.index.opened import OpenMemory, Quote, Sharing
from profiles.learning.forgetting import clear_out
from profiles.memory.deleting import GAP, wipe
from profiles.memory.ledger import Ledger
from profiles.memory.tombstones import keep_tombstones
from profiles.memory.traces import TRACES, trace_digest
from profiles.models import Action, Note, Status

OPENNESS = (Sharing.NONE, Sharing.HEARD, Sharing.ALL)


def replay_memories(ledger: Ledger, taken: TakenBack) -> None:
    if taken.was_cleared:
        clear_out(ledger, at_least=taken.clearings)
    keep_tombstones(ledger, taken.tombstones)
    for memory_id, tombstones in taken.words.items():
        # The backup lacks it, and a resend would teach it again without its restriction.
        held = taken.restrictions[memory_id]
        if not ledger.get(UUID(memory_id)) and (
            held.get("paused") or held.get("sensitive") or held.get("sharing") == Sharing.NONE
        ):
            keep_tombstones(ledger, tombstones)
    _delete(ledger, taken.deleted)
    _drop_traces(ledger, taken.left)
    for memory in ledger.all():
        if any(str(quote.id) in taken.left for quote in memory.evidence):
            ledger.save(_with_quotes_left(ledger, memory, taken.left))
    for memory in ledger.all():
        if restrictions := taken.restrictions.get(str(memory.id)):
            for each in _with_merges(ledger, memory):
                _restrict(ledger, each, restrictions)


def _delete(ledger: Ledger, ids: set[str]) -> None:
    named = [memory for memory in ledger.all() if str(memory.id) in ids]
    doomed = {each.id: each for memory in named for each in _with_merges(ledger, memory)}
    for memory in ledger.all():
        if memory.successor_id in doomed and memory.id not in doomed:  # it outlived what had displaced it
            ledger.save(replace(memory, successor_id=None, status=Status.PAUSED), Action.PAUSED)
    if doomed:
        wipe(ledger, list(doomed.values()))


def _with_merges(ledger: Ledger, memory: OpenMemory) -> list[OpenMemory]:
    """A merge may have been undone since, and here its result still speaks for this memory."""
    found = [ledger.get(memory.id) or memory]
    while (last := found[-1]).status == Status.MERGED and last.successor_id and (heir := ledger.get(last.successor_id)):
        found.append(heir)
    return found


def _drop_traces(ledger: Ledger, left: dict[str, str | bool]) -> None:
    """The ledger cannot say which words a row lost, so one that still differs from what was left goes whole."""
    profile = ledger.profile
    notes = Note.objects.filter(profile=profile).values_list("id", flat=True)
    ledger.remove_notes(each for each in notes if str(each) in left)
    for model in TRACES:
        for row in model.objects.filter(profile=profile):
            if str(row.id) in left and left[str(row.id)] != trace_digest(profile, row.open_or_report(profile)):
                row.delete()


def _with_quotes_left(ledger: Ledger, memory: OpenMemory, left: dict[str, str | bool]) -> OpenMemory:
    def cut(quote: Quote) -> Quote:
        digest = trace_digest(ledger.profile, quote.quote)
        return quote if left.get(str(quote.id), digest) == digest else replace(quote, quote=GAP)

    kept = [quote for quote in memory.evidence if left.get(str(quote.id), True)]
    unheard = {str(quote.agent_id) for quote in memory.evidence} - {str(quote.agent_id) for quote in kept}
    evidence = tuple(map(cut, kept or memory.evidence[:1]))
    return replace(memory.saying(heard_by=memory.content.heard_by - unheard), evidence=evidence)


def _restrict(ledger: Ledger, memory: OpenMemory, restrictions: dict[str, Any]) -> None:
    content = memory.content
    guarded = memory.saying(
        sensitive=content.sensitive or restrictions.get("sensitive", False),
        sharing=min(content.sharing, Sharing(restrictions.get("sharing", Sharing.ALL)), key=OPENNESS.index),
    )
    is_stopped = any(map(restrictions.get, ("paused", "corrected", "replaced")))
    if is_stopped and not memory.successor_id and memory.status != Status.PAUSED:
        ledger.save(replace(guarded, status=Status.PAUSED), Action.PAUSED)
    elif guarded.content != content:
        ledger.save(guarded, Action.EDITED)
