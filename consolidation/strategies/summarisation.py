"""Join related memories into one entry."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from consolidation.strategies.interface import Group, Outcome, Survey
from profiles.conf import tuning
from profiles.index.opened import OpenMemory
from profiles.language.labels import Section
from profiles.language.reading import Subject
from profiles.memory.history.undoing import spared
from profiles.memory.reading.summaries import bounds, entries
from profiles.models import Action, Reason


def summarisation(survey: Survey) -> Iterator[Group]:
    """Full entries stay as they are. The rest of a subject is packed afresh when something in it is loose."""
    size = tuning().summary_size
    subjects: dict[Hashable, list[OpenMemory]] = defaultdict(list)
    known = {who for memory in survey.memories if (who := memory.claim.subject) and who.name and who.role}
    for entry in entries(survey.memories):
        for memory in entry.memories if len(entry.memories) < size else ():
            if subject := _subject(memory, known):
                subjects[subject].append(memory)
    for related in subjects.values():
        if survey.changed.isdisjoint(memory.id for memory in related):
            continue
        left_alone = spared(survey.profile, Action.SUMMARISED, related)
        joinable = [memory for memory in related if memory.id not in left_alone]
        for start in range(0, len(joinable), size):
            if len(entries(members := joinable[start : start + size])) > 1:
                yield Group(Outcome.SUMMARISED, tuple(members), Reason.SUMMARY)


def _subject(memory: OpenMemory, known: set[Subject]) -> Hashable:
    """None for what must be read on its own: a rule, a key, a pin."""
    content = memory.content
    topic = "self" if content.section == Section.BASIC else min(content.topics, default=None)
    if content.rule or content.setting or content.pinned or not topic:
        return None
    if subject := memory.claim.subject:  # all about one relative or pet, whatever the topic
        return subject.among(known), bounds(memory)
    return content.section, topic, bounds(memory)
