"""Count what people themselves say of their memories, which is the truest measure of quality."""

from profiles.index.opened import OpenMemory
from profiles.memory.reading.searching import INFERRED
from profiles.memory.writing.writer import Writer
from profiles.models import Agent, Change, Rank, Tally


def count_verdict(writer: Writer, memory: OpenMemory, verdict: Tally.Verdict) -> None:
    if not writer.access.by_person:
        return
    taught_by = Agent.objects.filter(id__in=[quote.agent_id for quote in memory.evidence if quote.agent_id], owner=None)
    by_runs = Change.objects.filter(memory_id=memory.id, run__isnull=False)
    writer.tallies[verdict, "source", INFERRED if memory.rank == Rank.INFERRED else memory.source] += 1
    writer.tallies.update({(verdict, "agent", name) for name in taught_by.values_list("name", flat=True)})
    writer.tallies.update({(verdict, "strategy", reason) for reason in by_runs.values_list("reason", flat=True)})
