"""Delete a memory, and all that was derived from it or led to it."""

import re
from dataclasses import replace
from uuid import UUID

from profiles.access.reach import Access
from profiles.index.opened import OpenMemory
from profiles.jobs.scrubbing import scrub_after_commit
from profiles.memory.consent import require_may_change
from profiles.memory.ledger import Ledger, writing
from profiles.memory.reading import memory_of, with_earlier_versions
from profiles.memory.tombstones import bury, words_of
from profiles.memory.verdicts import count_verdict
from profiles.models import Scope, Tally

GAP = "…"


def delete(access: Access, memory_id: UUID) -> None:
    memory_of(access, memory_id, log=False)  # so that a miss creates no profile
    with writing(access, Scope.DELETE) as ledger:
        delete_all(ledger, [ledger.find(memory_id)])


def delete_all(ledger: Ledger, memories: list[OpenMemory]) -> None:
    for memory in memories:
        require_may_change(ledger.access, memory)
    doomed = with_earlier_versions(memories, ledger.all())
    for memory in memories:
        count_verdict(ledger, memory, Tally.Verdict.DELETED)
    bury(ledger, doomed)
    ledger.remove(doomed)
    _cut_from_quotes(ledger, {text for memory in doomed for text in words_of(memory)})
    scrub_after_commit(ledger.profile)


def _cut_from_quotes(ledger: Ledger, texts: set[str]) -> None:
    """A neighbour's quote loses the deleted words, unless they are that neighbour's own."""
    deleted = re.compile("|".join(map(re.escape, sorted(texts, key=len, reverse=True))), re.IGNORECASE)
    for memory in ledger.all():
        if any(deleted.search(quote.quote) for quote in memory.evidence) and not deleted.search(memory.text):
            evidence = (replace(quote, quote=deleted.sub(GAP, quote.quote)) for quote in memory.evidence)
            ledger.save(replace(memory, evidence=tuple(evidence)))
