"""Store what was read, in one transaction."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal
from uuid import UUID

from profiles.access.reach import Access
from profiles.errors import Conflict, Forbidden
from profiles.index.cache import index_of
from profiles.index.notes import OpenNote
from profiles.jobs.queue import advance
from profiles.learning.induction import induce_rules
from profiles.learning.lines import add_turn
from profiles.learning.steps import Found, Occasion, Step, late_advice
from profiles.memory.privacy.consent import shown
from profiles.memory.privacy.deleting import as_said, cut
from profiles.memory.privacy.forget_requests import (
    ForgetRequest,
    forget_as_asked,
    heed_waiting_requests,
    pass_to_waiting_work,
)
from profiles.memory.privacy.transcripts import keep_turn
from profiles.memory.writing.admission import admit, is_unwanted
from profiles.memory.writing.notes import keep_notes
from profiles.memory.writing.settling import settle
from profiles.memory.writing.turns import (
    Mark,
    Turn,
    has_marks,
    is_new,
    leave_mark,
    mark_known,
    mark_paused,
    mark_reply,
    marks_before,
    was_withheld,
)
from profiles.memory.writing.writer import Touched, Writer, writing
from profiles.models import Action, Job
from profiles.questions.offering import ask_about_gap


@dataclass(frozen=True)
class Refused:
    text: str
    reason: Literal["deleted", "barred"]
    detail: str

    @classmethod
    def because(cls, refusal: Conflict | Forbidden, text: str) -> "Refused":
        return cls(text, "deleted" if isinstance(refusal, Conflict) else "barred", refusal.message)


@dataclass
class Kept:
    touched: list[Touched] = field(default_factory=list)
    forgotten: list[UUID] = field(default_factory=list)
    refused: list[Refused] = field(default_factory=list)
    notes: list[OpenNote] = field(default_factory=list)
    follow_ups: int = 0


def keep(access: Access, steps: list[Step], all_found: list[Found], occasion: Occasion, job: Job | None = None) -> Kept:
    kept = Kept()
    with writing(access) as writer:
        if job:
            advance(job)
        # Whether a turn is new is asked again under the lock, since one history may arrive twice at once.
        for step, found in zip(steps, all_found, strict=True):
            if is_new(step.turn):
                # What a job was given may have been forgotten while it waited.
                is_withdrawn = (job or step.passage.start) and was_withheld(writer.profile, step.turn)
                _keep_step(writer, step, Found(is_withheld=True) if is_withdrawn else found, occasion, kept)
        if occasion.has_waited:
            heed_waiting_requests(writer)
        for each in kept.touched:
            if each.change == Action.ADDED:
                ask_about_gap(writer, writer.get(each.memory.id) or each.memory)
    if kept.follow_ups:
        induce_rules(writer.access, lookup=occasion.name, new=kept.follow_ups)
    return replace(kept, touched=_outcome(writer, kept.touched))


def keep_reply(access: Access, turn: Turn, occasion: Occasion) -> list[OpenNote]:
    """Notes the reply to a turn that was learnt before the reply came."""
    if not (notes := late_advice(access, turn, occasion)):
        return []
    with writing(access) as writer:
        is_known = not mark_reply(writer.profile, turn)
        if is_known or writer.profile.details.privacy.learning_paused or has_marks(writer.profile, turn, occasion.name):
            return []
        return keep_notes(writer, notes)


def _keep_step(writer: Writer, step: Step, found: Found, occasion: Occasion, kept: Kept) -> None:
    """What is refused as a memory is kept in no note or transcript either."""
    profile, turn = writer.profile, step.turn
    marks = marks_before(profile, turn, occasion.name)
    for words in found.to_forget:
        kept.forgotten += forget_as_asked(writer, request := ForgetRequest(words, occasion.said_at, turn.before))
        if not occasion.has_waited:
            pass_to_waiting_work(writer, request)
    if step.ends_turn:
        mark_known(profile, turn)
    is_withheld = found.is_withheld or Mark.ANNOUNCES in marks
    if is_withheld or profile.details.privacy.learning_paused:
        mark_paused(profile, [turn])
        for mark in (Mark.OFF_THE_RECORD, *[Mark.ANNOUNCES] * found.announces) if is_withheld else ():
            leave_mark(profile, mark, turn, occasion.name)
        return

    taught, news, left_out = [], list[str](), [*found.to_forget]
    for new in found.drafts:
        try:
            touched = settle(writer, admit(writer, new))
        except (Conflict, Forbidden) as refusal:
            kept.refused.append(Refused.because(refusal, new.text))
            left_out += as_said(new)
        else:
            kept.touched += touched
            taught += [each.memory.id.hex for each in touched[:1]]
            news += as_said(new) if touched and new.said_in and new.said_in.is_only_news else ()

    if left_out or any(is_unwanted(writer, note) for note in found.notes if not note.is_assistants):
        leave_mark(profile, Mark.REFUSED, turn, occasion.name)
    elif Mark.OFF_THE_RECORD not in marks:
        notes = [
            note
            for note in found.notes
            if not (note.has_assistants_words and Mark.REFUSED in marks) and not any(each in note.text for each in news)
        ]
        kept.notes += keep_notes(writer, [replace(note, beside=tuple(taught)) for note in notes])

    if step.ends_turn:
        left_out += [each.quote for each in found.to_screen if is_unwanted(writer, each)]
        said: dict[str, Any] = {"scene": occasion.scene, "said_at": occasion.said_at}
        keep_turn(
            writer.access, cut(turn.text, left_out), conversation=occasion.name, utc_offset=occasion.utc_offset, **said
        )
        kept.follow_ups += add_turn(
            writer, found.asking, lookup=occasion.name, conversation_id=occasion.conversation_id, **said
        )


def _outcome(writer: Writer, touched: list[Touched]) -> list[Touched]:
    """Each memory once, as it ended up, and only if the caller may see it."""
    changes: dict[object, Action] = {}
    for each in touched:
        if each.memory.id not in changes or each.change == Action.REPLACED:
            changes[each.memory.id] = each.change
    final = {each.memory.id: writer.get(each.memory.id) or each.memory for each in touched}
    return [
        Touched(memory, changes[memory.id]) for memory in shown(writer.access, index_of(writer.profile), final.values())
    ]
