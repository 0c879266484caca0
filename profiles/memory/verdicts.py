"""Count what people themselves say of their memories, which is the truest measure of quality."""

from profiles.index.opened import OpenMemory
from profiles.memory.ledger import Ledger
from profiles.models import Agent, Change, Tally


def count_verdict(ledger: Ledger, memory: OpenMemory, verdict: Tally.Verdict) -> None:
    if not ledger.access.by_person:
        return
    Tally.add(verdict, by="source", name=memory.source)
    taught_by = Agent.objects.filter(id__in=[quote.agent_id for quote in memory.evidence if quote.agent_id], owner=None)
    # In order, or two people's transactions could each hold a row that the other waits for.
    for name in sorted(set(taught_by.values_list("name", flat=True))):
        Tally.add(verdict, by="agent", name=name)
    by_runs = Change.objects.filter(memory_id=memory.id, run__isnull=False)
    for strategy in sorted(set(by_runs.values_list("reason", flat=True))):
        Tally.add(verdict, by="strategy", name=strategy)
