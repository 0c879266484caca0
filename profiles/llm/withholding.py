"""What the model may be shown. Secrets were dropped before any of it was stored."""

from collections.abc import Sequence
from dataclasses import dataclass

from profiles.access.reach import Access
from profiles.conf import reader
from profiles.index.opened import OpenMemory, Sharing
from profiles.language.clauses import Clause, split
from profiles.language.text import wording
from profiles.memory.admission import admitted, is_unwanted
from profiles.memory.deleting import cut
from profiles.memory.drafting import Origin, draft
from profiles.memory.ledger import Ledger
from profiles.memory.settling import verdicts
from profiles.models import Source, Status


@dataclass(frozen=True)
class Excerpt:
    """What may be sent of one turn."""

    text: str
    clauses: list[Clause]


class Screen:
    """Treats every clause as if it were to be remembered. Make it before the lock is taken, since it encodes."""

    def __init__(self, access: Access, turn: str, scene: str | None) -> None:
        self._passage = split(turn)
        # A memory can be several clauses, and is then known only as a whole.
        statements = reader().hear(self._passage).statements
        statements += [reader().note(clause.text) for clause in self._passage.clauses]
        origin = Origin(Source.SPEECH, scenes=frozenset(filter(None, [scene])))
        self._drafts = [draft(access, statement, origin) for statement in statements]

    def excerpt(self, ledger: Ledger) -> Excerpt:
        withheld = [memory for memory in ledger.all() if is_withheld(ledger, memory)]
        passed = {new.id for new in admitted(ledger, self._drafts) if not _bears_on(new, withheld)}
        refused = [new.evidence[0].quote for new in self._drafts if new.id not in passed]
        return Excerpt(
            cut(self._passage.message, refused),
            [clause for clause in self._passage.clauses if not any(overlap(clause.text, each) for each in refused)],
        )


def is_withheld(ledger: Ledger, memory: OpenMemory) -> bool:
    """History is no more open than what it became."""
    content = memory.content
    is_hidden = memory.status == Status.PAUSED or content.awaits_answer or content.was_hidden
    if is_hidden or content.sharing == Sharing.NONE:
        return True
    successor = memory.successor_id and ledger.get(memory.successor_id)
    return bool(successor and is_withheld(ledger, successor)) or is_unwanted(
        ledger, memory.text, memory.vectors, content.topics
    )


def is_quoted(quote: str, memories: Sequence[OpenMemory]) -> bool:
    return any(overlap(quote, each.quote) for memory in memories for each in memory.evidence)


def overlap(one: str, other: str) -> bool:
    """Whether the words of either stand in the other."""
    one, other = f" {wording(one)} ", f" {wording(other)} "
    return one in other or other in one


def _bears_on(new: OpenMemory, memories: list[OpenMemory]) -> bool:
    return is_quoted(new.evidence[0].quote, memories) or bool(verdicts(new, memories))
