"""Related memories that read as one entry. Its words are made on reading, so no stale or hidden one can be in it."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from uuid import uuid4

from profiles.conf import tuning
from profiles.index.opened import OpenMemory
from profiles.language.dates import undated
from profiles.language.text import HAN
from profiles.memory.reading.wordings import wording_of
from profiles.memory.writing.writer import Writer
from profiles.models import Action, Reason

STOPS = ".。!！ "


@dataclass(frozen=True)
class Summary:
    memories: tuple[OpenMemory, ...]

    @property
    def text(self) -> str:
        """A language model's, or else sentences, in which those that differ only in their last words are one list."""
        if wording := wording_of(self.memories):
            return wording
        if len(self.memories) == 1:
            return _dated(self.memories[0])
        lists: dict[str, list[str]] = defaultdict(list)
        for lead, last_words in map(_split, self.memories):
            lists[lead].append(last_words)
        sentences = "".join(_sentence(lead, items) for lead, items in lists.items()).strip()
        return f"{name}: {sentences}" if (name := self._name) and not sentences.startswith(name) else sentences

    @property
    def _name(self) -> str:
        subjects = (memory.subject or memory.claim.subject for memory in self.memories)
        return next((subject.name for subject in subjects if subject and subject.name), "")


def entries(memories: Iterable[OpenMemory]) -> list[Summary]:
    """Give it only what the caller may see. An entry stands where its first memory stood."""
    members: dict[Hashable, list[OpenMemory]] = defaultdict(list)
    for memory in memories:
        members[(memory.summary, bounds(memory)) if memory.summary and memory.is_active else memory.id].append(memory)
    return [Summary(tuple(each)) for each in members.values()]


def bounds(memory: OpenMemory) -> Hashable:
    """What a summary never mixes."""
    return memory.content.scenes, memory.content.sensitive, memory.content.sharing


def summarise(writer: Writer, memories: Sequence[OpenMemory], reason: Reason) -> None:
    if len(memories) > tuning().summary_size or len(set(map(bounds, memories))) > 1:
        raise ValueError("these memories cannot be one entry")
    summary = uuid4()
    for memory in memories:
        writer.save(replace(memory, summary=summary), Action.SUMMARISED, reason)


def _dated(memory: OpenMemory) -> str:
    """An age is true only of its time."""
    is_bare_age = memory.content.attribute == "age" and memory.text == undated(memory.text)
    return f"{memory.text.rstrip(STOPS)} ({memory.said_at:%Y-%m})" if is_bare_age else memory.text


def _split(memory: OpenMemory) -> tuple[str, str]:
    """ "I love " and "jazz". A denial stays whole, since a list would weaken it."""
    text, value = _dated(memory).rstrip(STOPS), memory.content.reading.value
    is_item = value and text.endswith(value) and text != value and not memory.claim.negations
    return (text.removesuffix(value), value) if is_item else (text, "")


def _sentence(lead: str, items: list[str]) -> str:
    *others, last = dict.fromkeys(items)
    comma, conjunction, stop = ("、", "和", "。") if HAN.search(lead) else (", ", " and ", ". ")
    text = lead + (comma.join(others) + conjunction if others else "") + last
    return f"{text} " if text.endswith(("?", "？")) else text + stop
