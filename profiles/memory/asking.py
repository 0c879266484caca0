"""Put a question to the person. One that was asked, answered or not, is not asked again."""

from profiles.conf import tuning
from profiles.index.opened import OpenMemory
from profiles.memory.ledger import Ledger
from profiles.models import Question, Rank


def ask(ledger: Ledger, kind: Question.Kind, memory: OpenMemory, rival: OpenMemory | None = None) -> bool:
    """Whether the question is new."""
    asked = Question.objects.filter(profile=ledger.profile, kind=kind)
    if rival and asked.filter(memory_id=rival.id, rival_id=memory.id).exists():
        return False
    return asked.get_or_create(
        profile=ledger.profile, kind=kind, memory_id=memory.id, rival_id=rival.id if rival else None
    )[1]


def ask_if_due(ledger: Ledger, observed: OpenMemory) -> None:
    if observed.content.awaits_answer:
        ask(ledger, Question.Kind.CONSENT, observed)
    elif observed.corroborations >= tuning().recurrences_to_ask or (
        observed.content.rule and observed.rank == Rank.INFERRED
    ):
        ask(ledger, Question.Kind.CONFIRM, observed)
