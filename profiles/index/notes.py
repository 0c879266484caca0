"""A note in the clear, and its sealed row."""

import sys
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any
from uuid import UUID

import numpy as np
from django.utils import timezone

from profiles.conf import reader
from profiles.language.encoding.encoder import DIMENSIONS, Vectors
from profiles.language.reading import ANSWER_JOINT
from profiles.models import Note, Profile
from profiles.models.sealed import report_damage
from profiles.vault.sealing import BrokenSeal

SCALE = 400
"""A unit vector's parts are seldom over a quarter, so this fills a byte."""
CLEAR_FIELDS = ("id", "conversation", "agent_id", "said_at", "kept_at", "forget_at")
SEALED_FIELDS = ("text", "is_assistants", "scene", "sensitive", "is_shared", "conversation_id")
SEALED_LISTS = ("keywords", "facets", "beside")
"""These two are part of the stored format."""
KINDS_BY_TOPIC = {"health": ["health"], "beliefs": ["religion", "politics"], "money": ["finances"]}


@dataclass(frozen=True, eq=False, slots=True)
class OpenNote:
    id: UUID
    text: str
    keywords: tuple[str, ...]
    facets: tuple[str, ...]
    packed: bytes
    """Its vectors, a byte a part."""
    conversation: str
    agent_id: UUID | None
    said_at: datetime
    said_on: date
    """By the sender's clock."""
    is_assistants: bool = False
    scene: str | None = None
    sensitive: bool = False
    is_shared: bool = False
    """The person imported it for all of their assistants."""
    conversation_id: str = ""
    beside: tuple[str, ...] = ()
    """The ids of the memories that its turn taught, on whose words it may lean."""
    kept_at: datetime = field(default_factory=timezone.now)
    forget_at: datetime | None = None

    @property
    def has_assistants_words(self) -> bool:
        """An answer is kept with the question."""
        return self.is_assistants or ANSWER_JOINT in self.text

    @property
    def kinds(self) -> frozenset[str]:
        """Of sensitivity, as far as they are known."""
        read = (facet[1:] for facet in self.facets if facet[0] == "!")
        return frozenset(read).union(*(KINDS_BY_TOPIC.get(facet, ()) for facet in self.facets))

    @property
    def vectors(self) -> Vectors:
        return Vectors(*(each if each.any() else None for each in unpack([self])[0]))


def pack(vectors: Vectors) -> bytes:
    return np.asarray((vectors.joined() * SCALE).round().clip(-127, 127), np.int8).tobytes()


def unpack(notes: list[OpenNote]) -> np.ndarray:
    """For each, its multilingual vector and its English one, which may be all zeros."""
    packed = np.frombuffer(b"".join(note.packed for note in notes), np.int8)
    return packed.reshape(len(notes), 2, DIMENSIONS) * np.float32(1 / SCALE)


def note_row(profile: Profile, note: OpenNote, version: int) -> Note:
    row = Note(profile=profile, version=version, **{name: getattr(note, name) for name in CLEAR_FIELDS})
    row.seal({name: getattr(note, name) for name in SEALED_FIELDS + SEALED_LISTS} | {"said_on": str(note.said_on)})
    row.vectors = profile.key.seal(note.packed, owner=profile.id, label="vectors", row=row.id)
    return row


def open_note(profile: Profile, row: Note, payload: dict[str, Any]) -> OpenNote:
    try:
        packed = profile.key.open(bytes(row.vectors), owner=profile.id, label="vectors", row=row.id)
    except BrokenSeal as error:
        report_damage(profile, error)
        packed = pack(reader().encoders.statements([payload["text"]])[0])
    parts: dict[str, Any] = {
        **{name: getattr(row, name) for name in CLEAR_FIELDS},
        **{name: payload[name] for name in SEALED_FIELDS},
        **{name: tuple(map(sys.intern, payload[name])) for name in SEALED_LISTS},
    }
    return OpenNote(packed=packed, said_on=date.fromisoformat(payload["said_on"]), **parts)
