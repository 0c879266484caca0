"""An answer was helpful or it was not, and the memories behind it rise or fall."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from profiles.access.reach import Access
from profiles.conf import tuning
from profiles.errors import Invalid, Missing
from profiles.index.opened import OpenMemory
from profiles.memory.privacy.consent import may_see
from profiles.memory.writing.asking import ask
from profiles.memory.writing.writer import Writer, writing
from profiles.models import Action, Disclosure, Fingerprint, Question, Rank, Reason, Status

RECENT_CONTEXTS = 50
TIMES_TOGETHER = 3
RAISING = 1 / 3
"""Praise moves a memory less than a complaint does, since most good answers owe little to any one memory."""


def rate(
    access: Access, *, context_id: UUID, helpful: bool, memory_ids: Collection[UUID] = (), is_weak: bool = False
) -> list[OpenMemory]:
    """Returns the memories that moved. The same feedback given again moves nothing."""
    if not (context := _contexts(access).filter(id=context_id).first()):
        raise Missing(_("There is no such context."))
    served = _served(context)
    if not set(memory_ids) <= served:
        raise Invalid("memory_ids", _("Each must be a memory of that context."))
    rates = tuning()
    step = rates.feedback_step * (rates.weak_feedback_share if is_weak else 1)
    with writing(access) as writer:
        _contexts(access).filter(id=context_id).update(helpful=helpful)
        named = _active(writer, memory_ids or served)
        if helpful:
            moves = dict.fromkeys(named, step * RAISING)
        else:
            blamed = [memory for memory in named if memory_ids or memory.rank == Rank.INFERRED]
            moves = {other: -_by_association(other, step) for other in _companions(writer, blamed)}
            moves |= dict.fromkeys(blamed, -step)
        occasion = f"{context_id} {helpful} {is_weak}"
        return [_move(writer, memory, by) for memory, by in moves.items() if by and _is_first(writer, memory, occasion)]


def rate_outcome(access: Access, *, success: bool, context_id: UUID | None = None) -> None:
    """A task's outcome is weaker feedback on its context, or on this agent's latest."""
    context_id = context_id or _contexts(access).values_list("id", flat=True).first()
    if context_id:
        rate(access, context_id=context_id, helpful=success, is_weak=True)


def rate_conversation(access: Access, *, conversation: str, helpful: bool) -> None:
    """The person's own "that's not what I want" is weaker feedback on that conversation's last context."""
    if context := _contexts(access).filter(conversation=conversation).first():
        rate(access, context_id=context.id, helpful=helpful, is_weak=True)


def _contexts(access: Access) -> QuerySet[Disclosure]:
    own = Disclosure.objects.filter(profile_id=access.profile.id, agent=access.agent, route=Disclosure.Route.CONTEXT)
    return own.order_by("-at")


def _served(context: Disclosure) -> set[UUID]:
    return {UUID(each["id"]) for each in context.served}


def _active(writer: Writer, ids: Collection[UUID]) -> list[OpenMemory]:
    found = filter(None, map(writer.get, ids))
    return [memory for memory in found if memory.is_active and may_see(writer.access, writer.index, memory)]


def _companions(writer: Writer, blamed: list[OpenMemory]) -> list[OpenMemory]:
    """Those that were given with one of these in most of its recent contexts."""
    contexts = [*map(_served, _contexts(writer.access)[:RECENT_CONTEXTS])] if blamed else []
    usual: set[UUID] = set()
    for memory in blamed:
        together = Counter(other for served in contexts if memory.id in served for other in served)
        usual |= {
            other for other, times in together.items() if times >= TIMES_TOGETHER and times > together[memory.id] / 2
        }
    return [memory for memory in _active(writer, usual) if memory.rank != Rank.SET]


def _by_association(memory: OpenMemory, step: float) -> float:
    """What was stated is never put out of use for the company that it keeps."""
    rates = tuning()
    share = step * rates.companion_feedback_share
    return 0 if memory.rank == Rank.STATED and memory.confidence - share <= rates.observed_confidence else share


def _is_first(writer: Writer, memory: OpenMemory, occasion: str) -> bool:
    digest = writer.profile.key.digest("feedback", f"{occasion} {memory.id}")
    return Fingerprint.keep_new(writer.profile, Fingerprint.Kind.FEEDBACK, digest)


def _move(writer: Writer, memory: OpenMemory, by: float) -> OpenMemory:
    if memory.rank == Rank.SET or memory.content.pinned:
        if by < 0:
            ask(writer, Question.Kind.UNHELPFUL, memory)
        return memory
    if by > 0:
        raised = max(min(memory.base_confidence + by, memory.most_confidence), memory.base_confidence)
        return writer.save(
            replace(memory, base_confidence=raised, renewed_at=timezone.now()), Action.RAISED, Reason.FEEDBACK
        )
    held = replace(memory, renewed_at=timezone.now()).confidence  # today's figure without its decay
    lowered = replace(memory, base_confidence=max(held + by, 0), corroborations=0)
    if lowered.confidence <= tuning().observed_confidence:
        lowered = replace(lowered, status=Status.OBSERVED)
        ask(writer, Question.Kind.UNHELPFUL, lowered)
    return writer.save(lowered, Action.LOWERED, Reason.FEEDBACK)
