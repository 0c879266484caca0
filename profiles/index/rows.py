"""Between opened memories and their sealed rows."""

from collections import defaultdict
from dataclasses import asdict
from typing import Any
from uuid import UUID

import numpy as np

from profiles.conf import reader
from profiles.index.opened import Content, Kind, OpenMemory, Quote, Sharing
from profiles.language.encoding.encoder import Vectors
from profiles.language.heads import ENCODERS
from profiles.language.keys import Setting
from profiles.language.labels import Section
from profiles.language.reading import Reading, Subject
from profiles.language.rules import Rule
from profiles.models import Evidence, Memory, Profile, Rank, Source, Status
from profiles.models.sealed import report_damage
from profiles.vault.sealing import BrokenSeal

CLEAR_FIELDS = (
    *("id", "base_confidence", "corroborations", "base_strength", "successor_id", "revision"),
    *("summary", "said_at", "renewed_at", "expires_at", "created_at", "updated_at"),
)
SETS = ("topics", "scenes", "heard_by")
LOST_QUOTE = "…"


def changed_since(profile: Profile, version: int) -> list[OpenMemory]:
    """A row that does not open is reported and left out, so that it takes no other memory with it."""
    rows = list(Memory.objects.filter(profile=profile, version__gt=version))
    evidence: dict[UUID, list[Evidence]] = defaultdict(list)
    pieces = Evidence.objects.filter(memory__profile=profile, memory__version__gt=version).select_related("agent")
    for piece in pieces.order_by("said_at") if rows else ():
        evidence[piece.memory_id].append(piece)
    opened = []
    for row in rows:
        if payload := row.open_or_report(profile):
            opened.append(_open(profile, row, payload, evidence[row.id]))
    return opened


def memory_row(profile: Profile, memory: OpenMemory) -> Memory:
    row = Memory(
        profile=profile,
        version=profile.version,
        status=memory.status,
        source=memory.source,
        rank=memory.rank,
        **{name: getattr(memory, name) for name in CLEAR_FIELDS},
    )
    vectors = dict(zip(ENCODERS, (memory.vectors.multilingual, memory.vectors.english), strict=True))
    present = {encoder: vector for encoder, vector in vectors.items() if vector is not None}
    sets = {name: sorted(getattr(memory.content, name)) for name in SETS}
    row.seal({**asdict(memory.content), **sets, "encoders": list(present)})
    packed = np.array(list(present.values()), "<f2").tobytes()
    row.vectors = profile.key.seal(packed, owner=profile.id, label="vectors", row=row.id)
    return row


def evidence_row(profile: Profile, memory: OpenMemory, quote: Quote) -> Evidence:
    row = Evidence(
        id=quote.id,
        profile=profile,
        memory_id=memory.id,
        agent_id=quote.agent_id,
        source=quote.source,
        occasion=quote.occasion,
        said_at=quote.said_at,
    )
    row.seal({"quote": quote.quote})
    return row


def _open(profile: Profile, row: Memory, payload: dict[str, Any], evidence: list[Evidence]) -> OpenMemory:
    vectors = _vectors(profile, row, payload.pop("encoders"), payload["text"])
    return OpenMemory(
        content=_content(payload),
        vectors=vectors,
        evidence=tuple(_quote(profile, piece) for piece in evidence),
        status=Status(row.status),
        source=Source(row.source),
        rank=Rank(row.rank),
        **{name: getattr(row, name) for name in CLEAR_FIELDS},
    )


def _vectors(profile: Profile, row: Memory, encoders: list[str], text: str) -> Vectors:
    """Damaged ones are worked out again from the text. Another encoder's are left out, until a job replaces them."""
    try:
        packed = profile.key.open(bytes(row.vectors), owner=profile.id, label="vectors", row=row.id)
    except BrokenSeal as error:
        report_damage(profile, error)
        return reader().encoders.statements([text])[0]
    vectors = dict(zip(encoders, np.frombuffer(packed, "<f2").reshape(len(encoders) or 1, -1), strict=False))
    return Vectors(*map(vectors.get, ENCODERS))


def _content(payload: dict[str, Any]) -> Content:
    typed: dict[str, Any] = {
        "kind": Kind(payload["kind"]),
        "section": Section(payload["section"]),
        "sharing": Sharing(payload["sharing"]),
        "setting": payload["setting"] and Setting(**payload["setting"]),
        "rule": payload["rule"] and Rule(**payload["rule"] | {"intents": tuple(payload["rule"]["intents"])}),
        "sealed_reading": (reading := payload.get("sealed_reading")) and Reading.read(reading),
        "chosen_subject": (subject := payload.get("chosen_subject")) and Subject(**subject),
        **{name: frozenset(payload[name]) for name in SETS},
    }
    return Content(**payload | typed)


def _quote(profile: Profile, row: Evidence) -> Quote:
    return Quote(
        id=row.id,
        quote=payload["quote"] if (payload := row.open_or_report(profile)) else LOST_QUOTE,
        said_at=row.said_at,
        source=Source(row.source),
        occasion=row.occasion,
        agent_id=row.agent_id,
        agent_name=row.agent.name if row.agent else None,
    )
