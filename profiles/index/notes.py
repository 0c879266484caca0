"""A note in the clear, and its sealed row."""

import json
import sys
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import partial
from uuid import UUID

import numpy as np
from django.utils import timezone

from profiles.conf import reader
from profiles.index.entries import Deferred
from profiles.index.fetching import Row, Unsealer, as_time, as_uuid
from profiles.language.dates import pinned_day
from profiles.language.encoding.encoder import DIMENSIONS, Vectors
from profiles.language.reading import ANSWER_JOINT
from profiles.models import Note, Profile

SCALE = 400
"""A unit vector's parts are seldom over a quarter, so this fills a byte."""
CLEAR_FIELDS = ("id", "conversation", "agent_id", "said_at", "kept_at", "forget_at")
ROW_COLUMNS = ("id", "sealed", "vectors", *CLEAR_FIELDS[1:])
SEALED_FIELDS = ("text", "is_assistants", "scene", "sensitive", "is_shared", "conversation_id")
SEALED_LISTS = ("keywords", "facets", "beside")
"""These two are part of the stored format."""
KINDS_BY_TOPIC = {"health": ["health"], "beliefs": ["religion", "politics"], "money": ["finances"]}
_decoder = json.JSONDecoder()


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
        return _kinds(self.facets)

    @property
    def vectors(self) -> Vectors:
        return Vectors(*(each if each.any() else None for each in unpack([self])[0]))


@dataclass(eq=False, slots=True)
class NoteEntry(Deferred[OpenNote]):
    """What the notebook searches by."""

    id: str
    keywords: tuple[str, ...]
    packed: bytes
    audience: tuple[object, ...]
    """Equal for two notes if consent can find no difference between them."""
    kept: float
    days: tuple[int, int]
    """The ordinals of the day when it was said, and of the day that it tells of."""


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


def note_entries(profile: Profile, rows: list[Row]) -> list[NoteEntry]:
    """From ROW_COLUMNS. A damaged one is reported and left out, and damaged vectors are worked out again."""
    unsealer, entries = Unsealer(profile), []
    for row in rows:
        stored_id, sealed, vectors, _, agent, _, kept_at, forget_at = row
        note_id = UUID(stored_id)
        if not (payload := unsealer.open(sealed, Note.LABEL, note_id)):
            continue
        fields, _ = _decoder.raw_decode(payload.decode())
        packed = unsealer.open(vectors, "vectors", note_id) or pack(reader().encoders.statements([fields["text"]])[0])
        said_on, kinds = date.fromisoformat(fields["said_on"]), fields["sensitive"] and _kinds(fields["facets"])
        entries.append(
            NoteEntry(
                partial(_open, note_id, row[3:], payload, packed),
                stored_id,
                tuple(map(sys.intern, fields["keywords"])),
                packed,
                (agent, fields["scene"], kinds, fields["is_shared"], bool(forget_at)),
                as_time(kept_at).timestamp(),
                (said_on.toordinal(), (pinned_day(fields["text"]) or said_on).toordinal()),
            )
        )
    return entries


def _open(note_id: UUID, row: Row, payload: bytes, packed: bytes) -> OpenNote:
    conversation, agent, said_at, kept_at, forget_at = row
    fields, _ = _decoder.raw_decode(payload.decode())
    for name in SEALED_LISTS:
        fields[name] = tuple(map(sys.intern, fields[name]))
    fields["said_on"] = date.fromisoformat(fields["said_on"])
    return OpenNote(
        id=note_id,
        packed=packed,
        conversation=conversation,
        agent_id=as_uuid(agent),
        said_at=as_time(said_at),
        kept_at=as_time(kept_at),
        forget_at=as_time(forget_at),
        **fields,
    )


def _kinds(facets: Collection[str]) -> frozenset[str]:
    read = (facet[1:] for facet in facets if facet[0] == "!")
    return frozenset(read).union(*(KINDS_BY_TOPIC.get(facet, ()) for facet in facets))
