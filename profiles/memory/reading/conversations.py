"""The person's conversations, as far as the caller may see them: each with its line and its notes."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from profiles.access.reach import Access
from profiles.conf import tuning
from profiles.errors import Missing
from profiles.index.notebook import notebook_of
from profiles.index.notes import OpenNote
from profiles.jobs.scrubbing import scrub_after_commit
from profiles.language.labels import TOPICS
from profiles.language.rarity import COMMON, share_of
from profiles.language.terms import as_written
from profiles.memory.privacy.gate import Gate
from profiles.memory.privacy.traces import recording_traces
from profiles.memory.writing.lines import Line, recent
from profiles.memory.writing.notes import delete_notes
from profiles.memory.writing.writer import writing
from profiles.models import Conversation, Scope

MOST_IN_FOCUS = 8


@dataclass(frozen=True)
class PastConversation:
    lookup: str
    id: str
    """The agent's own id for it, or else the lookup."""
    agent_id: UUID | None
    at: datetime
    scene: str | None
    line: Line | None
    """If it has any words."""
    notes: list[OpenNote]

    @property
    def title(self) -> Line | OpenNote:
        return self.line or self.notes[0]

    @property
    def text(self) -> str:
        return self.title.text


def notes_of(access: Access, *, latest: int | None = None) -> list[OpenNote]:
    """In the order of their arrival. The caller logs those that are handed over."""
    notebook = notebook_of(access.profile)
    return [*filter(Gate(access).admits, notebook.latest(latest) if latest else notebook.all())]


def lines_of(access: Access, *, latest: int | None = None) -> list[Line]:
    """Those that have words, newest first."""
    return [*filter(Gate(access).admits, recent(access.profile, latest, with_words=True))]


def conversations_of(access: Access, *, latest: int | None = None) -> list[PastConversation]:
    """Newest first. With `latest`, only from so many of the latest notes and lines."""
    lines, notes = {line.lookup: line for line in lines_of(access, latest=latest)}, defaultdict(list)
    for note in notes_of(access, latest=latest):
        notes[note.conversation].append(note)
    found = [conversation(lines.get(lookup), notes[lookup]) for lookup in {*lines, *notes}]
    return sorted(found, key=lambda each: (each.at, each.lookup), reverse=True)


def conversation(line: Line | None, notes: list[OpenNote]) -> PastConversation:
    if line and not notes:
        name, talk = line.talk.conversation_id or line.lookup, line.talk
        return PastConversation(line.lookup, name, line.agent_id, line.at, talk.scene, line, [])
    last = max(notes, key=lambda note: note.said_at)
    name = last.conversation_id or last.conversation
    return PastConversation(last.conversation, name, last.agent_id, last.said_at, last.scene, line, notes)


def delete_line_and_notes(access: Access, lookup: str) -> None:
    """The memories that came from the conversation stay."""
    access.require_person()
    with writing(access, Scope.DELETE) as writer, recording_traces(writer):
        notes = [note for note in writer.notes() if note.conversation == lookup]
        if not (Conversation.objects.filter(profile=writer.profile, lookup=lookup).delete()[0] or notes):
            raise Missing(_("There is no such conversation."))
        delete_notes(writer, notes)
        scrub_after_commit(writer.profile)


def in_focus(notes: Iterable[OpenNote]) -> dict[str, list[OpenNote]]:
    """The words that came up often enough this week, each with its notes. So new interests displace old ones."""
    notes = _this_week(notes)
    counts = Counter(word for note in notes for word in note.keywords if share_of(word) < COMMON)
    often = [word for word, count in counts.most_common(MOST_IN_FOCUS) if count >= tuning().focus_requests]
    holders = {word: [note for note in notes if word in note.keywords] for word in often}
    return {as_written(word, holders[word][-1].text): holders[word] for word in often}


def recent_focus(notes: list[OpenNote]) -> list[str]:
    """Those words, and then the topics."""
    topics = Counter(facet for note in _this_week(notes) for facet in note.facets if facet in TOPICS)
    often = [topic for topic, count in topics.most_common() if count >= tuning().focus_requests]
    return [*dict.fromkeys([*in_focus(notes), *often])]


def _this_week(notes: Iterable[OpenNote]) -> list[OpenNote]:
    since = timezone.now() - timedelta(days=tuning().focus_days)
    return [note for note in notes if note.said_at >= since and not note.is_assistants]
