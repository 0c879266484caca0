"""Between opened memories and their sealed rows."""

import json
from collections import defaultdict
from dataclasses import asdict
from functools import partial
from typing import Any
from uuid import UUID

import numpy as np

from profiles.conf import reader
from profiles.index.cards import Card, card_of, edition
from profiles.index.entries import Entry
from profiles.index.fetching import Row, Unsealer, as_time, as_uuid, fetch_rows
from profiles.index.opened import Content, Kind, OpenMemory, Quote, Sharing
from profiles.language.encoding.encoder import Vectors
from profiles.language.heads import ENCODERS
from profiles.language.keys import Setting
from profiles.language.labels import Section
from profiles.language.reading import Reading, Subject
from profiles.language.rules import Rule
from profiles.models import Evidence, Memory, Profile, Rank, Source, Status

NUMBERS = ("base_confidence", "corroborations", "base_strength", "revision")
TIMES = ("said_at", "renewed_at", "expires_at", "created_at", "updated_at")
CLEAR_FIELDS = ("id", "successor_id", "summary", *NUMBERS, *TIMES)
LATER_COLUMNS = ("status", "successor_id", "source", "rank", "summary", *NUMBERS, *TIMES)
QUOTE_COLUMNS = ("memory_id", "id", "sealed", "said_at", "source", "occasion", "agent_id", "agent__name")
SETS = ("topics", "scenes", "heard_by")
LOST_QUOTE = "…"
_decoder = json.JSONDecoder()


def changed_since(profile: Profile, version: int) -> list[OpenMemory]:
    return [entry.open() for entry in entries_since(profile, version)]


def entries_since(profile: Profile, version: int) -> list[Entry]:
    """A row that does not open is reported and left out, so that it takes no other memory with it."""
    changed = Memory.objects.filter(profile=profile, version__gt=version)
    if not (rows := fetch_rows(changed, "id", "sealed", "vectors", *LATER_COLUMNS)):
        return []
    evidence: dict[str, list[Row]] = defaultdict(list)
    # Joining doubles the time, and a first load needs them all.
    pieces = Evidence.objects.filter(memory__in=changed) if version else Evidence.objects.filter(profile=profile)
    for piece in fetch_rows(pieces, *QUOTE_COLUMNS):
        evidence[piece[0]].append(piece)
    unsealer, entries = Unsealer(profile), []
    for row in rows:
        memory_id = UUID(row[0])
        if not (payload := unsealer.open(row[1], Memory.LABEL, memory_id)):
            continue
        packed = unsealer.open(row[2], "vectors", memory_id)
        opening = partial(_open, unsealer, memory_id, row[3:], payload, packed, evidence[row[0]])
        if packed and (card := _card_in(payload)):
            entries.append(Entry(opening, memory_id, row[3], as_uuid(row[4]), card, packed))
        else:
            entries.append(Entry.of(opening()))
    return entries


def memory_row(profile: Profile, memory: OpenMemory) -> Memory:
    row = Memory(
        profile=profile,
        version=profile.version,
        status=memory.status,
        source=memory.source,
        rank=memory.rank,
        **{name: getattr(memory, name) for name in CLEAR_FIELDS},
    )
    vectors = zip(ENCODERS, (memory.vectors.multilingual, memory.vectors.english), strict=True)
    encoders = [encoder for encoder, vector in vectors if vector is not None]
    card = {"edition": edition(), "card": card_of(memory.content)} if ENCODERS[0] in encoders else {}
    sets = {name: sorted(getattr(memory.content, name)) for name in SETS}
    row.seal({**card, "encoders": encoders, **asdict(memory.content), **sets})
    present = [vector for vector in (memory.vectors.multilingual, memory.vectors.english) if vector is not None]
    row.vectors = profile.key.seal(np.array(present, "<f2").tobytes(), owner=profile.id, label="vectors", row=row.id)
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


def _card_in(payload: bytes) -> Card | None:
    """It comes first, so the rest need not be parsed. None if it is missing or out of date."""
    opening = b'{"edition":%d,"card":' % edition()
    if not payload.startswith(opening):
        return None
    card, _ = _decoder.raw_decode(payload.decode(), len(opening))
    return Card(*card)


def _open(
    unsealer: Unsealer, memory_id: UUID, row: Row, payload: bytes, packed: bytes | None, evidence: list[Row]
) -> OpenMemory:
    clear, fields = dict(zip(LATER_COLUMNS, row, strict=True)), json.loads(payload.decode())
    encoders = fields.pop("encoders")
    quotes = sorted((_quote(unsealer, piece) for piece in evidence), key=lambda quote: quote.said_at)
    return OpenMemory(
        id=memory_id,
        content=_content(fields),
        vectors=_vectors(packed, encoders, fields["text"]),
        evidence=tuple(quotes),
        status=Status(clear["status"]),
        source=Source(clear["source"]),
        rank=Rank(clear["rank"]),
        successor_id=as_uuid(clear["successor_id"]),
        summary=as_uuid(clear["summary"]),
        **{name: clear[name] for name in NUMBERS},
        **{name: as_time(clear[name]) for name in TIMES},
    )


def _vectors(packed: bytes | None, encoders: list[str], text: str) -> Vectors:
    """Damaged ones are worked out again from the text. Another encoder's are left out, until a job replaces them."""
    if packed is None:
        return reader().encoders.statements([text])[0]
    vectors = dict(zip(encoders, np.frombuffer(packed, "<f2").reshape(len(encoders) or 1, -1), strict=False))
    return Vectors(*map(vectors.get, ENCODERS))


def _content(payload: dict[str, Any]) -> Content:
    payload.pop("edition", None)
    payload.pop("card", None)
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


def _quote(unsealer: Unsealer, row: Row) -> Quote:
    _, stored_id, sealed, said_at, source, occasion, agent_id, agent_name = row
    quote_id = UUID(stored_id)
    payload = unsealer.open(sealed, Evidence.LABEL, quote_id)
    return Quote(
        id=quote_id,
        quote=json.loads(payload.decode())["quote"] if payload else LOST_QUOTE,
        said_at=as_time(said_at),
        source=Source(source),
        occasion=occasion,
        agent_id=as_uuid(agent_id),
        agent_name=agent_name,
    )
