"""Change a memory that is held."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import Enum
from typing import Any, Literal
from uuid import UUID, uuid4

from django.utils import timezone
from django.utils.translation import gettext as _

from profiles.access.reach import Access
from profiles.conf import reader, tuning
from profiles.errors import Conflict, Forbidden
from profiles.index.opened import OpenMemory, Sharing
from profiles.language.reader import Statement
from profiles.language.secrets import SecretFilter
from profiles.memory.history.verdicts import count_verdict
from profiles.memory.privacy.consent import may_see, require_may_change
from profiles.memory.privacy.copies import pass_to_copies
from profiles.memory.privacy.gate import disclose_answer
from profiles.memory.reading.memories import memory_of
from profiles.memory.writing.admission import admit
from profiles.memory.writing.drafting import copies, draft
from profiles.memory.writing.remembering import clean_scenes, clean_text, note_origin, require_sharing
from profiles.memory.writing.settling import place
from profiles.memory.writing.writer import Writer, writing
from profiles.models import Action, Rank, Status, Tally


class Keep(Enum):
    KEEP = "keep"


@dataclass(frozen=True)
class Edit:
    """What is None stays as it is."""

    text: str | None = None
    scenes: frozenset[str] | None = None
    metadata: dict[str, Any] | None = None
    sensitive: bool | None = None
    sharing: Sharing | None = None
    pinned: bool | None = None
    status: Status | None = None
    expires_at: datetime | Literal[Keep.KEEP] | None = Keep.KEEP
    occurred_at: datetime | None = None


def edit(access: Access, memory_id: UUID, changes: Edit) -> OpenMemory:
    """The memory keeps its id. If its words change, the old ones become an earlier version."""
    seen = memory_of(access, memory_id, log=False)
    text = None if changes.text is None else clean_text(changes.text)
    statement = reader().statement(text) if text and text != seen.text else None
    with writing(access) as writer:
        old = writer.find(memory_id)
        _require_allowed(access, old, changes)
        memory = _reworded(writer, old, statement, changes) if statement else old
        memory = _adjusted(access, memory, changes)
        if memory.status == old.status:
            action = Action.EDITED
        else:
            action = Action.PAUSED if memory.status == Status.PAUSED else Action.RESUMED
        if statement or action == Action.RESUMED or memory.content.scenes != old.content.scenes:
            memory = place(writer, memory, action)[0].memory
        else:
            memory = writer.save(memory, action)
        if access.by_person and not statement:
            pass_to_copies(writer, old, memory, action)
    # What an agent has just paused, it saw a moment ago.
    answer = replace(memory, evidence=memory.evidence if statement else seen.evidence)
    disclose_answer(access, [answer if may_see(writer.access, writer.index, answer) else seen])
    return answer


def pause(access: Access, memory_id: UUID) -> OpenMemory:
    return edit(access, memory_id, Edit(status=Status.PAUSED))


def resume(access: Access, memory_id: UUID) -> OpenMemory:
    return edit(access, memory_id, Edit(status=Status.ACTIVE))


def confirmed(memory: OpenMemory, *, by_person: bool) -> OpenMemory:
    """A yes on a page is the person's own setting. A yes that an agent passes on is as good as said."""
    now = timezone.now()
    has_expired = memory.expires_at and memory.expires_at <= now
    return replace(
        memory.saying(awaits_answer=False),
        status=Status.ACTIVE,
        rank=Rank.SET if by_person else max(memory.rank, Rank.STATED),
        base_confidence=1.0 if by_person else max(memory.base_confidence, tuning().stated_confidence),
        renewed_at=now,
        expires_at=None if has_expired else memory.expires_at,
    )


def _require_allowed(access: Access, memory: OpenMemory, changes: Edit) -> None:
    require_may_change(access, memory)
    if memory.successor_id:
        raise Conflict(_("This is an earlier version. Change the memory that took its place."))
    if access.by_person:
        return
    if changes.sensitive is False and memory.content.sensitive:
        raise Forbidden(_("Only the person can clear “sensitive”."))
    if changes.pinned not in (None, memory.content.pinned):
        raise Forbidden(_("Only the person can pin or unpin a memory."))


def _reworded(writer: Writer, old: OpenMemory, statement: Statement, changes: Edit) -> OpenMemory:
    access = writer.access
    require_sharing(access, statement.sensitive and not old.content.sensitive, changes.sharing)
    if old.content.rule and not statement.rule:  # the new words are its instruction, under the same condition
        statement = replace(
            statement,
            setting=None,
            section=old.content.section,
            rule=replace(old.content.rule, instruction=statement.text),
        )
    kept = {name: getattr(old.content, name) for name in ("pinned", "sharing", "metadata")}
    if statement.reading.subject == old.content.reading.subject:
        kept["chosen_subject"] = old.content.chosen_subject
    origin = note_origin(access, said_at=changes.occurred_at, scenes=old.content.scenes)
    new = draft(access, statement, origin, sensitive=statement.sensitive or old.content.sensitive, **kept)
    new = admit(writer, new)
    count_verdict(writer, old, Tally.Verdict.EDITED)
    earlier = replace(
        old,
        id=uuid4(),
        status=Status.REPLACED,
        successor_id=old.id,
        evidence=copies(old.evidence),
    )
    # What the person corrected, they did not want said: no agent gets it back as history.
    writer.save(earlier.saying(sharing=Sharing.NONE) if access.by_person else earlier, Action.REPLACED)
    for original in writer.all() if access.by_person else ():
        if original.successor_id == old.id and original.status == Status.MERGED:
            writer.save(original.saying(was_hidden=True))
    return replace(
        new.saying(
            heard_by=old.content.heard_by if access.by_person and old.content.sensitive else new.content.heard_by
        ),
        id=old.id,
        status=Status.PAUSED if old.status == Status.PAUSED else new.status,
        revision=old.revision + 1,
        expires_at=old.expires_at,
        created_at=old.created_at,
    )


def _adjusted(access: Access, memory: OpenMemory, changes: Edit) -> OpenMemory:
    content = {
        "scenes": None if changes.scenes is None else clean_scenes(access, changes.scenes),
        "metadata": SecretFilter().data(changes.metadata),
        "sensitive": changes.sensitive,
        "sharing": changes.sharing,
        "pinned": changes.pinned,
    }
    memory = memory.saying(**{name: value for name, value in content.items() if value is not None})
    if changes.expires_at is not Keep.KEEP:
        memory = replace(memory, expires_at=changes.expires_at)
    needs_yes = memory.status_now in (Status.OBSERVED, Status.FADED) or memory.content.awaits_answer
    if changes.status == Status.ACTIVE and access.by_person and needs_yes:
        memory = confirmed(memory, by_person=True)
    elif changes.status == Status.ACTIVE:
        memory = replace(memory, renewed_at=timezone.now())
    return replace(memory, status=changes.status or memory.status)
