"""Find the person's memories by their words, or by their meaning in either language."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal
from uuid import UUID

import numpy as np

from profiles.access.reach import Access
from profiles.conf import reader
from profiles.index.cache import index_of
from profiles.index.opened import CURRENT, OpenMemory
from profiles.language.secrets import without_secrets
from profiles.language.terms import keywords, terms
from profiles.language.text import fold
from profiles.memory.privacy.gate import conversation_digests, disclose_read
from profiles.memory.privacy.subjects import NamedSubject
from profiles.memory.reading.memories import memories_of
from profiles.memory.reading.names import wording_of
from profiles.memory.reading.scene_names import scene_named
from profiles.models import Rank, Status
from profiles.models.details import is_among

INFERRED = "inferred"
"""Counts as a source here, since nobody said it."""
SHORTEST_MEANING = 4
"""In bytes: three letters, or one Chinese character, are more likely the start of a word than a subject."""
BELIEVED_ONCE = (Status.ACTIVE, Status.REPLACED, Status.FADED)
WORDS_WEIGHT = 0.25
LEAST_COSINE, LEAST_ENGLISH_COSINE, SURELY_ON_SUBJECT = 0.45, 0.35, 0.8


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


@dataclass(frozen=True)
class Match:
    memory: OpenMemory
    score: float


def best_matches(
    access: Access,
    *,
    query: str = "",
    limit: int = 10,
    status: Status | Literal["all"] | None = None,
    scene: str = "",
    metadata: dict[str, Any] | None = None,
    conversation_id: str = "",
    as_of: datetime | None = None,
) -> list[Match]:
    """For agents: best first, or newest first without a query. With `as_of`, of what was believed then."""
    usual = BELIEVED_ONCE if as_of else [Status.ACTIVE]
    statuses = Status if status == "all" else [Status(status)] if status else usual
    occasions = conversation_digests(access, conversation_id) if conversation_id else set()
    scene = scene_named(access, scene) or ""
    memories = [
        memory
        for memory in memories_of(access, statuses=statuses)
        if (not scene or not memory.content.scenes or is_among(scene, memory.content.scenes))
        and (metadata or {}).items() <= memory.content.metadata.items()
        and (not occasions or any(quote.occasion in occasions for quote in memory.evidence))
        and (not as_of or (memory.valid_from <= as_of and not (memory.valid_until and memory.valid_until <= as_of)))
    ]
    return ranked(access, memories, query, limit=limit)


def ranked(
    access: Access, memories: Sequence[OpenMemory], query: str, *, limit: int, least_score: float = 0
) -> list[Match]:
    """The best of these, which are logged as given."""
    matches = [Match(memory, 0) for memory in memories]
    if memories and (query := without_secrets(query).strip()):
        vectors, wanted = reader().encoders.statements([query])[0], set(terms(fold(query)))
        for row, memory in enumerate(memories):
            shared = len(wanted.intersection(terms(fold(memory.text)))) / max(len(wanted), 1)
            score = (1 - WORDS_WEIGHT) * max(vectors.cosine(memory.vectors), 0) + WORDS_WEIGHT * shared
            matches[row] = Match(memory, round(score, 4))
    best = sorted((match for match in matches if match.score >= least_score), key=lambda match: -match.score)[:limit]
    disclose_read(access, [match.memory for match in best])
    return best


def teachers_of(access: Access) -> dict[str, str]:
    """The name of each agent that some memory came through, by its id."""
    quotes = (quote for memory in index_of(access.profile).all() for quote in memory.evidence)
    names = {quote.agent_id: quote.agent_name for quote in quotes}
    return {str(agent_id): name for agent_id, name in names.items() if name}


def _alike(access: Access, query: str) -> list[UUID]:
    if len(query.encode()) < SHORTEST_MEANING:
        return []
    subject, index = NamedSubject.named(query), index_of(access.profile)
    signals = index.signals(reader().encoders.statements([query])[0], keywords(query))
    is_close = signals.cosine >= np.where(signals.by_english, LEAST_ENGLISH_COSINE, LEAST_COSINE)
    on_subject = np.array([subject.chance(memory) >= SURELY_ON_SUBJECT for memory in signals.memories], bool)
    rows = np.flatnonzero(is_close | on_subject | (signals.keyword > 0))
    return [signals.memories[row].id for row in rows[np.argsort(-(signals.cosine + signals.keyword)[rows])]]
