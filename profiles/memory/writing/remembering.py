"""Write a memory directly: an agent's note, or what the person adds on a page."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from profiles.access.reach import Access
from profiles.conf import reader
from profiles.errors import Invalid
from profiles.index.cache import index_of
from profiles.index.opened import Kind, OpenMemory, Sharing
from profiles.language.secrets import MARKER, SecretFilter
from profiles.language.text import words
from profiles.memory.privacy.consent import as_written
from profiles.memory.privacy.gate import disclose_answer
from profiles.memory.reading.scene_names import scene_named
from profiles.memory.writing.admission import admit
from profiles.memory.writing.drafting import Origin, draft
from profiles.memory.writing.judging import foresee
from profiles.memory.writing.settling import settle
from profiles.memory.writing.writer import writing
from profiles.models import Source

LONGEST_MEMORY = 2000


class SharingNeeded(Invalid):
    def __init__(self) -> None:
        super().__init__("sharing", _("This looks sensitive. Who may see it?"))


def remember(
    access: Access,
    *,
    text: str,
    kind: Kind | None = None,
    scenes: frozenset[str] = frozenset(),
    source: Source = Source.AGENT,
    confidence: float | None = None,
    metadata: dict[str, Any] | None = None,
    expires_at: datetime | None = None,
    occurred_at: datetime | None = None,
    sharing: Sharing | None = None,
) -> OpenMemory:
    """Stores the text as it is given, but for secrets."""
    secrets = SecretFilter()
    statement = reader().statement(clean_text(text))
    require_sharing(access, statement.sensitive, sharing)
    origin = note_origin(access, source=source, said_at=occurred_at, scenes=scenes, confidence=confidence)
    content: dict[str, Any] = {
        "metadata": secrets.data(metadata or {}),
        "kind": None if statement.rule else kind,
        "sharing": sharing,
    }
    written = draft(access, statement, origin, **{name: value for name, value in content.items() if value})
    return store(access, replace(written, expires_at=expires_at), keep_wording=not access.by_person)


def require_sharing(access: Access, is_sensitive: bool, sharing: Sharing | None) -> None:
    if access.by_person and is_sensitive and not sharing:
        raise SharingNeeded


def store(access: Access, written: OpenMemory, *, keep_wording: bool) -> OpenMemory:
    foresee(index_of(access.profile), [written])
    with writing(access) as writer:
        stored = settle(writer, admit(writer, written), keep_wording=keep_wording)[0].memory
    answer = as_written(writer.access, writer.index, stored, written)
    disclose_answer(writer.access, [answer])
    return answer


def note_origin(
    access: Access,
    *,
    source: Source = Source.AGENT,
    said_at: datetime | None = None,
    scenes: frozenset[str] = frozenset(),
    confidence: float | None = None,
) -> Origin:
    """No agent speaks as the person, and an agent that repeats itself adds no evidence."""
    scenes = clean_scenes(access, scenes)
    if access.by_person:
        return Origin(Source.PERSON, scenes=scenes)
    if source not in (Source.AGENT, Source.TOOL):
        raise Invalid("source", _("An agent's own write has the source agent or tool_output."))
    return Origin(source, said_at, access.agent.id.hex if access.agent else "", scenes, confidence)


def clean_text(text: str, field: str = "text") -> str:
    if len(text) > LONGEST_MEMORY:
        raise Invalid(field, _("A memory is at most %(limit)d characters.") % {"limit": LONGEST_MEMORY})
    cleaned = SecretFilter().text(text.strip())
    if not cleaned or (MARKER in cleaned and not words(cleaned.replace(MARKER, ""))):
        raise Invalid(field, _("Nothing is left to remember: secrets such as passwords are never kept."))
    return cleaned


def clean_scenes(access: Access, scenes: frozenset[str]) -> frozenset[str]:
    return frozenset(scene_named(access, scene) or scene for scene in scenes)
