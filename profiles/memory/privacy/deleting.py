"""Delete a memory, and all that was derived from it or led to it."""

import json
import re
from collections.abc import Container, Iterable
from dataclasses import replace
from uuid import UUID

from profiles.access.reach import Access
from profiles.access.retractions import Retracted, record
from profiles.index.notebook import notebook_of
from profiles.index.notes import OpenNote
from profiles.index.opened import OpenMemory
from profiles.jobs.scrubbing import scrub_after_commit
from profiles.language.terms import keywords
from profiles.memory.history.verdicts import count_verdict
from profiles.memory.privacy.consent import require_may_change
from profiles.memory.privacy.copies import remnants, same_claims
from profiles.memory.privacy.mentions import Mentions
from profiles.memory.privacy.retracting import ids_of, words_of
from profiles.memory.privacy.tombstones import bury
from profiles.memory.privacy.traces import recording_traces
from profiles.memory.privacy.transcripts import rewrite_transcripts
from profiles.memory.reading.memories import memory_of, with_earlier_versions
from profiles.memory.writing.lines import forget_phrases
from profiles.memory.writing.notes import delete_notes
from profiles.memory.writing.writer import Writer, writing
from profiles.models import Event, Scope, Tally, Vote
from profiles.models.sealed import intact

GAP = "…"
MOST_TRACED = 200
"""More than this at once is a clearing-out, which takes the copies too."""


def delete(access: Access, memory_id: UUID) -> None:
    memory_of(access, memory_id, log=False)  # so that a miss creates no profile
    with writing(access, Scope.DELETE) as writer:
        delete_all(writer, [writer.find(memory_id)])


def what_goes_with(access: Access, memories: list[OpenMemory]) -> list[OpenMemory]:
    """What else would be deleted, for the person to see first."""
    access.require_person()
    with writing(access, Scope.DELETE) as writer:
        return _doomed(writer, memories, sparing=())[len(memories) :]


def notes_about(access: Access, memories: list[OpenMemory]) -> list[OpenNote]:
    """Those that would be deleted with these."""
    access.require_person()
    return [
        *filter(Mentions([*memories, *what_goes_with(access, memories)]).include, notebook_of(access.profile).all())
    ]


def delete_all(writer: Writer, memories: list[OpenMemory], *, sparing: Container[UUID] = ()) -> None:
    """Those in `sparing` stay, even if they say the same."""
    for memory in memories:
        require_may_change(writer.access, memory)
    doomed = _doomed(writer, memories, sparing)
    for memory in memories:
        count_verdict(writer, memory, Tally.Verdict.DELETED)
    if doomed:
        record(Retracted.DELETED, writer.profile, memories=ids_of(doomed), tombstones=bury(writer, doomed))
    with recording_traces(writer):
        wipe(writer, doomed)


def wipe(writer: Writer, doomed: list[OpenMemory]) -> None:
    writer.remove(doomed)
    _drop_votes(writer, doomed)
    _cut_everywhere(writer, doomed)
    delete_notes(writer, [*filter(Mentions(doomed).include, writer.notes())])
    scrub_after_commit(writer.profile)


def cut(text: str, quotes: Iterable[str]) -> str:
    return _any_of(quotes).sub(GAP, text)


def as_said(memory: OpenMemory) -> set[str]:
    """Its words as they stand in a turn, where they have no question or referent before them."""
    own_words = memory.content.sealed_reading.own_words if memory.content.sealed_reading else ""
    # A bare "no" tells nothing, and to cut it would maim every word that holds it.
    return words_of(memory) | ({own_words} if keywords(own_words) and len(own_words.encode()) > 3 else set())


def _doomed(writer: Writer, memories: list[OpenMemory], sparing: Container[UUID]) -> list[OpenMemory]:
    """These first."""
    alike = remnants(memories, writer.all())
    # An agent names each memory that it deletes. A person means the thing itself, in whatever wording.
    if writer.access.by_person and len(memories) <= MOST_TRACED:
        alike += [copy for memory in memories for copy in same_claims(writer, memory)]
    return with_earlier_versions(memories + [each for each in alike if each.id not in sparing], writer.all())


def _drop_votes(writer: Writer, doomed: list[OpenMemory]) -> None:
    ids = {str(memory.id) for memory in doomed}
    for row, vote in intact(writer.profile, Vote.objects.filter(profile=writer.profile)):
        if vote["memory"] in ids:
            row.delete()


def _any_of(texts: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, sorted(texts, key=len, reverse=True))) or "(?!)", re.IGNORECASE)


def _cut_everywhere(writer: Writer, doomed: list[OpenMemory]) -> None:
    """Lines, transcripts, events and quotes lose the deleted words, unless they are a neighbour's own."""
    texts = {text for memory in doomed for text in words_of(memory)}
    deleted, telling = _any_of(texts), frozenset().union(*map(keywords, texts))
    forget_phrases(writer.profile, lambda phrase: bool(keywords(phrase) & telling))
    said = _any_of(text for memory in doomed for text in as_said(memory))
    rewrite_transcripts(writer.profile, lambda text: said.sub(GAP, text))
    for event in Event.objects.filter(profile=writer.profile):
        payload = event.open_or_report(writer.profile)
        if not payload or deleted.search(json.dumps(payload, ensure_ascii=False)):  # a damaged one may hold them
            event.delete()
    for memory in writer.all():
        if any(deleted.search(quote.quote) for quote in memory.evidence) and not deleted.search(memory.text):
            evidence = (replace(quote, quote=deleted.sub(GAP, quote.quote)) for quote in memory.evidence)
            writer.save(replace(memory, evidence=tuple(evidence)))
