"""The person told an agent to forget something."""

from enum import StrEnum
from uuid import UUID

from profiles.access.reach import Access
from profiles.memory.asking import ask
from profiles.memory.deleting import delete
from profiles.memory.editing import pause
from profiles.memory.ledger import writing
from profiles.models import Question, Scope


class Forgotten(StrEnum):
    DELETED = "deleted"
    PAUSED = "paused"


def forget(access: Access, memory_id: UUID) -> Forgotten:
    """An agent that may not delete takes the memory out of use, and leaves the rest to the person."""
    if access.may(Scope.DELETE):
        delete(access, memory_id)
        return Forgotten.DELETED
    pause(access, memory_id)
    with writing(access) as ledger:
        if memory := ledger.get(memory_id):  # the person may have deleted it in between
            ask(ledger, Question.Kind.FORGET, memory)
    return Forgotten.PAUSED
