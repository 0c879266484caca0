"""The memories that say what another says. Pausing or deleting one would be no use if these went on being served."""

from collections.abc import Iterable

from profiles.index.opened import OpenMemory
from profiles.language.compare import Verdict, compare
from profiles.language.text import wording
from profiles.memory.ledger import Ledger
from profiles.models import Status


def same_claims(ledger: Ledger, memory: OpenMemory) -> list[OpenMemory]:
    """Current ones: an agent's note of what the person said, or the other key that one sentence set."""
    alike = (other for other in ledger.candidates(memory) if other.content.scenes == memory.content.scenes)
    return [other for other in alike if other.text == memory.text or compare(memory.claim, other.claim) == Verdict.SAME]


def remnants(memories: list[OpenMemory], among: Iterable[OpenMemory]) -> list[OpenMemory]:
    """Faded memories in the same words, and whatever one of these was merged into."""
    wordings = {wording(memory.text) for memory in memories}
    results = {memory.successor_id for memory in memories if memory.status == Status.MERGED}
    return [
        other
        for other in among
        if other.id in results or (other.status_now == Status.FADED and wording(other.text) in wordings)
    ]
