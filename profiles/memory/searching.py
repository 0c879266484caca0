"""Find the person's memories by their words, or by their meaning in either language."""

from dataclasses import dataclass
from uuid import UUID

import numpy as np

from profiles.access.reach import Access
from profiles.index.cache import index_of
from profiles.index.opened import CURRENT, OpenMemory
from profiles.language.labels import TOPICS
from profiles.language.text import fold
from profiles.memory.names import wording_of
from profiles.memory.reading import memories_of
from profiles.memory.subjects import LEAST_COSINE, LEAST_ENGLISH_COSINE, Subject
from profiles.models import Rank, Status

INFERRED = "inferred"
"""Counts as a source here, since nobody said it."""
SHORTEST_MEANING = 4
"""In bytes: three letters, or one Chinese character, are more likely the start of a word than a subject."""


@dataclass(frozen=True)
class Search:
    """Each part that is given must hold."""

    query: str = ""
    section: str = ""
    kind: str = ""
    scene: str = ""
    status: str = ""
    source: str = ""
    agent: str = ""

    def admits(self, memory: OpenMemory) -> bool:
        content = memory.content
        return (
            self.section in ("", content.section)
            and self.kind in ("", content.kind)
            and self.scene in ("", *content.scenes)
            and self.source in ("", INFERRED if memory.rank == Rank.INFERRED else memory.source)
            and (not self.agent or any(str(quote.agent_id) == self.agent for quote in memory.evidence))
        )


def search(access: Access, wanted: Search) -> list[OpenMemory]:
    """Newest first. With a query, those that hold its words, and then those that are closest to it in meaning."""
    access.require_person()
    statuses = [Status(wanted.status)] if wanted.status else CURRENT
    memories = list(filter(wanted.admits, memories_of(access, statuses=statuses)))
    if not (typed := fold(wanted.query).split()):
        return memories
    found = [memory for memory in memories if all(map(fold(wording_of(memory)).__contains__, typed))]
    others = {memory.id: memory for memory in memories}
    return list(dict.fromkeys(found + [others[each] for each in _alike(access, wanted.query) if each in others]))


def teachers_of(access: Access) -> dict[str, str]:
    """The name of each agent that some memory came through, by its id."""
    quotes = (quote for memory in index_of(access.profile).all() for quote in memory.evidence)
    names = {quote.agent_id: quote.agent_name for quote in quotes}
    return {str(agent_id): name for agent_id, name in names.items() if name}


def _alike(access: Access, query: str) -> list[UUID]:
    if len(query.encode()) < SHORTEST_MEANING:
        return []
    subject = Subject.named(query)
    signals = index_of(access.profile).signals(subject.vectors, subject.keywords)
    on_topic = signals.topics[:, [TOPICS.index(topic) for topic in subject.topics]].any(axis=1)
    is_close = signals.cosine >= np.where(signals.by_english, LEAST_ENGLISH_COSINE, LEAST_COSINE)
    rows = np.flatnonzero(is_close | on_topic | (signals.keyword > 0))
    return [signals.memories[row].id for row in rows[np.argsort(-(signals.cosine + signals.keyword)[rows])]]
