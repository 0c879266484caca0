"""Related memories that read as one entry. Its words are made on reading, so no stale or hidden one can be in it."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from uuid import uuid4

from profiles.conf import tuning
from profiles.index.opened import OpenMemory
from profiles.language.text import HAN
from profiles.memory.ledger import Ledger
from profiles.memory.wordings import wording_of
from profiles.models import Action, Reason


@dataclass(frozen=True)
class Entry:
    memories: tuple[OpenMemory, ...]

    @property
    def text(self) -> str:
        if wording := wording_of(self.memories):
            return wording
        *others, last = (memory.text for memory in self.memories)
        return "".join(text.rstrip(".。") + ("；" if HAN.search(text) else "; ") for text in others) + last


def entries(memories: Iterable[OpenMemory]) -> list[Entry]:
    """Give it only what the caller may see. An entry stands where its first memory stood."""
    members: dict[Hashable, list[OpenMemory]] = defaultdict(list)
    for memory in memories:
        members[(memory.summary, bounds(memory)) if memory.summary and memory.is_active else memory.id].append(memory)
    return [Entry(tuple(each)) for each in members.values()]


def bounds(memory: OpenMemory) -> Hashable:
    """What a summary never mixes."""
    return memory.content.scenes, memory.content.sensitive, memory.content.sharing


def summarise(ledger: Ledger, memories: Sequence[OpenMemory], reason: Reason) -> None:
    if len(memories) > tuning().summary_size or len(set(map(bounds, memories))) > 1:
        raise ValueError("these memories cannot be one entry")
    summary = uuid4()
    for memory in memories:
        ledger.save(replace(memory, summary=summary), Action.SUMMARISED, reason)
