"""For the person: each conversation with all that it left."""

from dataclasses import dataclass, field
from datetime import datetime
from uuid import UUID

from profiles.access.reach import Access
from profiles.index.notes import OpenNote
from profiles.index.opened import OpenMemory
from profiles.language.terms import keywords
from profiles.language.text import fold
from profiles.memory.reading.conversations import conversations_of
from profiles.memory.reading.memories import memories_of
from profiles.models import Rank, Reason, Source, Status


@dataclass(frozen=True)
class ConversationRecord:
    lookup: str
    at: datetime
    agent_id: UUID | None
    scene: str | None = None
    title: str = ""
    notes: list[OpenNote] = field(default_factory=list)
    taught: list[OpenMemory] = field(default_factory=list)

    @property
    def only_source_of(self) -> list[OpenMemory]:
        return [each for each in self.taught if all(quote.occasion == self.lookup for quote in each.evidence)]

    def holds(self, query: str) -> bool:
        """The typed letters, or the same words in another form."""
        text = fold(" ".join([self.title, *(each.text for each in self.notes), *(each.text for each in self.taught)]))
        wanted = keywords(query)
        return all(map(text.__contains__, fold(query).split())) or bool(wanted and wanted <= self._keywords)

    @property
    def _keywords(self) -> frozenset[str]:
        return frozenset().union(*(each.keywords for each in self.notes), *(each.keywords for each in self.taught))


def conversation_records(access: Access, query: str = "") -> list[ConversationRecord]:
    """Newest first."""
    access.require_person()
    entries: dict[str, ConversationRecord] = {
        each.lookup: ConversationRecord(
            each.lookup, each.at, each.agent_id, each.scene, each.line.text if each.line else "", each.notes
        )
        for each in conversations_of(access)
    }
    for memory in memories_of(access)[::-1]:
        said = {quote.occasion: quote for quote in memory.evidence if quote.source == Source.SPEECH}
        for lookup, quote in said.items():
            if lookup != Reason.IMPORT and memory.rank > Rank.INFERRED and memory.status != Status.MERGED:
                entries.setdefault(lookup, ConversationRecord(lookup, quote.said_at, quote.agent_id)).taught.append(
                    memory
                )
    found = (entry for entry in entries.values() if not query.strip() or entry.holds(query))
    return sorted(found, key=lambda entry: (entry.at, entry.lookup), reverse=True)
