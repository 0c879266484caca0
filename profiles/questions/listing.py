"""The questions that are open."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.utils import timezone

from profiles.access.reach import Access
from profiles.index.cache import Index, index_of
from profiles.index.opened import CURRENT, OpenMemory
from profiles.memory.privacy.consent import may_be_asked, shown
from profiles.models import Profile, Question, Status
from profiles.models.matching import matching
from profiles.questions.wording import choices_of, text_of

STANDS_WHILE: dict[str, tuple[Status, ...]] = {
    Question.Kind.CONSENT: (Status.OBSERVED,),
    Question.Kind.CONFIRM: (Status.OBSERVED,),
    Question.Kind.FORGET: (Status.PAUSED,),
    Question.Kind.REVIEW: (Status.ACTIVE,),
    Question.Kind.UNHELPFUL: (Status.ACTIVE, Status.OBSERVED),
}
"""Any other kind stands until one of its memories is history."""


@dataclass(frozen=True)
class OpenQuestion:
    id: UUID
    kind: str
    memory: OpenMemory | None
    rival: OpenMemory | None
    acts_at: datetime | None = None

    @property
    def text(self) -> str:
        return text_of(self.kind, self.memory, self.rival, self.acts_at)

    @property
    def labels(self) -> dict[str, str]:
        return choices_of(self.kind, self.memory)

    @property
    def choices(self) -> list[str]:
        return list(self.labels)

    @property
    def memories(self) -> list[OpenMemory]:
        return list(filter(None, (self.memory, self.rival)))


def questions_of(access: Access) -> list[OpenQuestion]:
    """Longest waiting first. One whose memory has since been replaced, paused or put in use has answered itself."""
    index, found = index_of(access.profile), []
    for row in _due(access.profile) if access.profile.has_memory else ():
        ids = list(filter(None, (row.memory_id, row.rival_id)))
        held = shown(access, index, filter(None, map(index.get, ids)))
        memories = [memory for memory in held if memory.status_now in STANDS_WHILE.get(row.kind, CURRENT)]
        is_known = row.kind == Question.Kind.STYLE and index.group("workflow/verbosity")
        if len(memories) == len(ids) and not is_known and may_be_asked(access, row.kind, memories):
            memory, rival, *_ = *memories, None, None
            found.append(OpenQuestion(row.id, row.kind, memory, rival, row.acts_at))
    return found


def open_doubts(profile: Profile, index: Index) -> list[tuple[OpenMemory, OpenMemory]]:
    """The newer and the older memory of each conflict that is not answered, be it due or not."""
    rows = matching(Question, profile=profile.id, answered_at=None)
    pairs = [
        (index.get(row.memory_id), index.get(row.rival_id))
        for row in rows
        if row.memory_id and row.rival_id and row.kind == Question.Kind.CONFLICT
    ]
    return [(new, old) for new, old in pairs if new and old and new.said_at >= old.said_at]


def _due(profile: Profile) -> list[Question]:
    now, rows = timezone.now(), matching(Question, profile=profile.id, answered_at=None)
    due = (row for row in rows if row.due_at <= now)
    return sorted(due, key=lambda row: (row.offered_at is not None, row.offered_at or now, row.created_at))
