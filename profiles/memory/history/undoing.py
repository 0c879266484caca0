"""Take back a merge, a replacement, an edit or a summary.

No later run reverses it. After a merge the originals return, with any pause, pin or evidence added since. A
restatement becomes a memory of its own. After a replacement the old memory returns, and what cannot be true beside it
becomes history. After an edit the earlier words return, under the same id.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from uuid import UUID

from django.db.models import Max, Q
from django.utils.translation import gettext as _

from profiles.access.reach import Access
from profiles.conf import tuning
from profiles.errors import Conflict
from profiles.index.cache import Index, index_of
from profiles.index.opened import OpenMemory, Sharing
from profiles.memory.history.merging import dissolve, unmerge
from profiles.memory.history.verdicts import count_verdict
from profiles.memory.writing.drafting import copies
from profiles.memory.writing.judging import Verdict, compare, verdicts
from profiles.memory.writing.writer import Writer, writing
from profiles.models import Action, Change, Fingerprint, Memory, Profile, Status, Tally

RATINGS = (Action.RAISED, Action.LOWERED)
SPARED_FROM = {Action.REINFORCED: Action.MERGED}


@dataclass(frozen=True)
class UndoStep:
    """A change that still stands: the memory that it left, and those that it displaced."""

    action: Action
    result: OpenMemory
    displaced: list[OpenMemory]
    version: int = 0
    """The profile's, which is the same for all the steps of one write."""


def can_undo(access: Access, memory: OpenMemory) -> bool:
    return access.by_person and _last_step(index_of(access.profile), memory) is not None


def undo(access: Access, memory_id: UUID) -> OpenMemory:
    """Undoes the latest change that made or displaced this memory. Returns one that came back."""
    access.require_person()
    with writing(access) as writer:
        if not (step := _last_step(writer.index, writer.find(memory_id))):
            raise Conflict(_("There is nothing to undo here, or a later change must be undone first."))
        count_verdict(
            writer, step.displaced[0] if step.action == Action.REPLACED else step.result, Tally.Verdict.UNDONE
        )
        for memory in step.displaced:
            if change := Change.objects.filter(memory_id=memory.id, chance__isnull=False).last():
                writer.count_act(change.action, change.chance, was_rejected=True)
        # An edit that replaced another memory is one act, so its earlier words come back too.
        for other in _steps(writer.index, step.result) if step.action == Action.REPLACED else ():
            if (other.action, other.version) == (Action.EDITED, step.version) and _is_latest_edit(other):
                _reverse(writer, other)
        restored = _reverse(writer, step)
        action = SPARED_FROM.get(step.action, step.action)
        Fingerprint.keep(
            writer.profile, Fingerprint.Kind.UNDONE, (_mark(writer.profile, action, each) for each in restored)
        )
    return next((memory for memory in restored if memory.id == memory_id), restored[0])


def withdraw_edit(writer: Writer, memory: OpenMemory) -> OpenMemory | None:
    """If an edit gave it its words, brings back those before. Returns the version that now holds the edit's."""
    if not (step := _last_step(writer.index, memory)) or step.action != Action.EDITED:
        return None
    _reverse(writer, step)
    return writer.get(step.displaced[0].id)


def spared(profile: Profile, action: Action, memories: Iterable[OpenMemory]) -> set[UUID]:
    """Those for which the person has undone this action, so that no run does it to them again."""
    ids = {_mark(profile, action, memory): memory.id for memory in memories}
    return {ids[digest] for digest in Fingerprint.known(ids)}


def _mark(profile: Profile, action: Action, memory: OpenMemory) -> str:
    return profile.key.digest("undone", f"{action} {memory.id}")


def _last_step(index: Index, memory: OpenMemory) -> UndoStep | None:
    if not (result := index.get(memory.successor_id or memory.id)):
        return None
    steps = _steps(index, result)
    if not memory.successor_id:
        return next(iter(steps), None)
    is_buried = result.successor_id is not None
    for step in steps:
        if any(each.id == memory.id for each in step.displaced):
            # A replaced memory can always come back. The others rewrite their result, which must be as they left it.
            return step if step.action == Action.REPLACED or not is_buried else None
        is_buried |= step.action == Action.EDITED
    return None


def _steps(index: Index, result: OpenMemory) -> list[UndoStep]:
    """Newest first."""
    rows = Memory.objects.filter(successor_id=result.id).annotate(
        last=Max("change__id", filter=~Q(change__action__in=RATINGS), default=0),
        undone=Max("change__id", filter=Q(change__action=Action.UNDONE), default=-1),
    )
    found: dict[tuple[Action, int], tuple[int, UndoStep]] = {}
    for memory_id, version, last, undone in rows.values_list("id", "version", "last", "undone"):
        if last != undone and (memory := index.get(memory_id)):
            action = _what_displaced(memory, result)
            # What one write displaced comes back together.
            write = (action, 0 if action == Action.MERGED else version)
            found.setdefault(write, (last, UndoStep(action, result, [], version)))[1].displaced.append(memory)
    steps = list(found.values())
    if result.summary:
        joined = Change.objects.filter(memory_id=result.id, action=Action.SUMMARISED)
        steps.append((joined.aggregate(last=Max("id", default=0))["last"], UndoStep(Action.SUMMARISED, result, [])))
    return [step for _order, step in sorted(steps, key=lambda pair: -pair[0])]


def _is_latest_edit(edit: UndoStep) -> bool:
    return not edit.result.successor_id and edit.displaced[0].revision + 1 == edit.result.revision


def _what_displaced(earlier: OpenMemory, result: OpenMemory) -> Action:
    if earlier.status == Status.MERGED:
        return Action.REINFORCED if earlier.content.restates else Action.MERGED
    return Action.EDITED if earlier.is_earlier_wording_of(result) else Action.REPLACED


def _reverse(writer: Writer, step: UndoStep) -> list[OpenMemory]:
    match step.action:
        case Action.MERGED:
            return unmerge(writer, step.result, step.displaced)
        case Action.REINFORCED:
            return [*(_part(writer, memory, step.result) for memory in step.displaced), writer.find(step.result.id)]
        case Action.EDITED:
            return [_unedit(writer, step.result, step.displaced[0])]
        case Action.SUMMARISED:
            members = [memory for memory in writer.all() if memory.summary == step.result.summary]
            return [
                writer.save(replace(each, summary=None), None if each.successor_id else Action.UNDONE)
                for each in members
            ]
    # The best comes back last, so that it prevails if they disagree among themselves.
    displaced = sorted(step.displaced, key=lambda memory: (memory.rank, memory.said_at))
    for memory in displaced:
        if rest := [each for each in writer.all() if each.content.cut_from == memory.id.hex and each.is_current]:
            dissolve(writer, rest, memory)
    return [_reinstate(writer, memory, step.result) for memory in displaced][::-1]


def _part(writer: Writer, restated: OpenMemory, result: OpenMemory) -> OpenMemory:
    """It was no restatement, so its words stop being evidence for the other."""
    result, quotes = writer.find(result.id), {quote.quote for quote in restated.evidence}
    evidence = tuple(quote for quote in result.evidence if quote.quote not in quotes) or result.evidence
    writer.save(replace(result, evidence=evidence, corroborations=min(result.corroborations, len(evidence) - 1)))
    status = _former_status(restated, result)
    return writer.save(replace(restated.saying(restates=False), status=status, successor_id=None), Action.UNDONE)


def _unedit(writer: Writer, edited: OpenMemory, earlier: OpenMemory) -> OpenMemory:
    """The two wordings change places, so that the memory keeps its id."""
    withdrawn = replace(
        edited.saying(sharing=Sharing.NONE),
        id=earlier.id,
        status=Status.REPLACED,
        successor_id=edited.id,
        evidence=copies(edited.evidence),
    )
    writer.save(withdrawn, Action.UNDONE)
    kept = {name: getattr(edited.content, name) for name in ("scenes", "pinned", "sharing", "metadata")}
    restored = replace(
        earlier.saying(sensitive=earlier.content.sensitive or edited.content.sensitive, **kept),
        id=edited.id,
        revision=edited.revision + 1,
        expires_at=edited.expires_at,
        evidence=copies(earlier.evidence),
    )
    return _reinstate(writer, restored, edited)


def _reinstate(writer: Writer, memory: OpenMemory, successor: OpenMemory) -> OpenMemory:
    """What cannot be true beside it gives way, so a key still has one value a scene."""
    memory = writer.save(replace(memory, status=_former_status(memory, successor), successor_id=None), Action.UNDONE)
    if memory.status == Status.OBSERVED:
        return memory
    now = writer.get(successor.id)
    rivals = {each: compare(each, memory) for each in filter(None, [now]) if each.id != memory.id}
    for rival, ruling in (rivals | dict(verdicts(memory, writer.candidates(memory)))).items():
        if rival.is_current and rival.content.scenes == memory.content.scenes and ruling.verdict == Verdict.REPLACES:
            writer.save(replace(rival, status=Status.REPLACED, successor_id=memory.id), Action.UNDONE)
    return memory


def _former_status(memory: OpenMemory, successor: OpenMemory) -> Status:
    switches = Change.objects.filter(memory_id=memory.id, action__in=(Action.PAUSED, Action.RESUMED))
    if successor.status == Status.PAUSED or switches.values_list("action", flat=True).last() == Action.PAUSED:
        return Status.PAUSED
    is_unproven = memory.content.awaits_answer or memory.confidence <= tuning().observed_confidence
    return Status.OBSERVED if is_unproven else Status.ACTIVE
