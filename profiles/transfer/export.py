"""All that the caller may see of a person, with its history."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any
from uuid import UUID

from django.db.models import Case, Q, TextField, When
from django.db.models.functions import Cast, Length
from django.utils import timezone

from profiles import models
from profiles.access.reach import Access, afresh
from profiles.behaviour.corrections import corrections_of
from profiles.behaviour.habits import habits_of
from profiles.behaviour.patterns import patterns_of
from profiles.index.cache import index_of
from profiles.index.notebook import notebook_of
from profiles.index.opened import OpenMemory
from profiles.memory.privacy.consent import shown
from profiles.memory.privacy.gate import Gate, access_log, disclose_read
from profiles.memory.privacy.transcripts import transcripts_of
from profiles.memory.reading.conversations import lines_of, notes_of
from profiles.memory.reading.memories import histories, memories_of
from profiles.memory.writing.lines import recent
from profiles.models import Action, Actor, Agent, Change, Disclosure, Reason, Scope
from profiles.models.sealed import intact
from profiles.transfer.document import (
    Account,
    ChosenSubject,
    Event,
    Evidence,
    Export,
    Logged,
    Memory,
    Pattern,
    Question,
    Remark,
    Request,
    Saying,
    Settings,
    Step,
    Subject,
    Title,
    Turn,
    Vote,
)
from profiles.transfer.fields import Record

OF_MEMORY = (
    *("id", "source", "rank", "confidence", "strength", "base_confidence", "base_strength", "corroborations"),
    *("revision", "summary", "said_at", "renewed_at", "expires_at", "created_at", "updated_at"),
    *("valid_from", "valid_until"),
)
OF_NOTE = (
    *("text", "said_at", "said_on", "kept_at", "forget_at"),
    *("conversation", "conversation_id", "scene", "sensitive", "is_shared"),
)
OF_CONTENT = (
    "kind",
    "correction",
    "pinned",
    "awaits_answer",
    "was_hidden",
    "restates",
    "sensitive",
    "sensitivity",
    "sharing",
    "metadata",
)
BATCH = 100
"""Up to so many, `histories` fetches only their own changes."""
LONGEST_LOOK = 10_000
"""Characters of an entry of the access log. An admin's look that is longer was at everything."""


class Contents:
    """What one export gives. It is logged at once, and then read a batch at a time, as it is sent.

    Each batch is read afresh, so that what is deleted or withheld during a slow download is left out of the rest.
    """

    def __init__(self, access: Access, *, order: Callable[[OpenMemory], int] = lambda memory: 0) -> None:
        access.require(Scope.EXPORT)
        memories, notes, lines = memories_of(access)[::-1], notes_of(access), lines_of(access)
        memories.sort(key=order)
        self._access = access
        self._memories, self._notes = [each.id for each in memories], [each.id for each in notes]
        self._lines = {each.id for each in lines}
        self._log = list(access_log(access).values_list("id", flat=True))
        self._names: dict[UUID | None, str] = dict(
            Agent.objects.filter(Q(owner=None) | Q(owner=access.profile.id)).values_list("id", "name")
        )
        disclose_read(access, [*memories, *notes, *lines], Disclosure.Route.EXPORT)

    def memories(self) -> Iterator[Memory]:
        for access, ids in self._batches(self._memories, BATCH):
            index = index_of(access.profile)
            memories = shown(access, index, filter(None, map(index.get, ids)))
            history = histories(access, memories)
            yield from (_memory(access, memory, history[memory.id]) for memory in memories)

    def notes(self) -> Iterator[Remark]:
        known = {each.hex for each in self._memories}
        # Larger batches, since each goes through all the notes.
        for access, ids in self._batches(self._notes, 20 * BATCH):
            held = {note.id: note for note in notebook_of(access.profile).all()}
            for note in filter(Gate(access).admits, filter(None, map(held.get, ids))):
                yield Remark.model_construct(
                    **{name: getattr(note, name) for name in OF_NOTE},
                    speaker="assistant" if note.is_assistants else "user",
                    agent=self._names.get(note.agent_id),
                    beside=[UUID(each) for each in note.beside if each in known],
                )

    def conversations(self) -> Iterator[Title]:
        for line in sorted(lines_of(self._now()), key=lambda line: (line.at, line.text)):
            if line.id in self._lines:
                yield Title.model_construct(
                    at=line.at,
                    text=line.text,
                    scene=line.talk.scene,
                    sensitive=line.talk.sensitive,
                    agent=self._names.get(line.agent_id),
                    conversation=line.lookup,
                )

    def log(self) -> Iterator[Logged]:
        """An export's entry lists no memories here, or each export would make the next one longer by all of them."""
        is_export = Q(route=Disclosure.Route.EXPORT) | Q(route=Disclosure.Route.REVEAL, size__gt=LONGEST_LOOK)
        for access, ids in self._batches(self._log, BATCH):
            rows = access_log(access).filter(id__in=ids).alias(size=Length(Cast("served", TextField())))
            listed = rows.annotate(listed=Case(When(~is_export, then="served")))
            for row_id, at, agent, route, served in listed.values_list("id", "at", "agent__name", "route", "listed"):
                yield Logged(id=row_id, at=at, agent=agent or "admin", route=route, memories=served or [])

    def rest(self) -> dict[str, Any]:
        """The short parts."""
        access, names = self._now(), self._names
        return {
            "events": [
                Event(type="correction", occurred_at=row.occurred_at, agent=names.get(row.agent_id), **payload)
                for row, payload in corrections_of(access)
            ],
            "patterns": [Pattern.model_validate(seen, from_attributes=True) for seen in patterns_of(access)],
            **({} if access.agent else _their_own(access, names)),
        }

    def _batches(self, ids: list[UUID], size: int) -> Iterator[tuple[Access, list[UUID]]]:
        return ((self._now(), ids[start : start + size]) for start in range(0, len(ids), size))

    def _now(self) -> Access:
        """If the agent has been revoked meanwhile, the download breaks off."""
        access = afresh(self._access) if self._access.profile.has_memory else self._access
        access.require(Scope.EXPORT)
        return access


def export(access: Access) -> Export:
    contents = Contents(access)
    return Export(
        **_head(),
        memories=[*contents.memories()],
        conversations=[*contents.conversations()],
        notes=[*contents.notes()],
        **contents.rest(),
        access_log=[*contents.log()],
    )


def export_json(access: Access) -> bytes:
    return b"".join(stream_json(access))


def stream_json(access: Access) -> Iterator[bytes]:
    return in_chunks(_json(Contents(access)))


def in_chunks(pieces: Iterator[str]) -> Iterator[bytes]:
    """The server is slow to send many small pieces."""
    while chunk := [*islice(pieces, BATCH)]:
        yield "".join(chunk).encode()


def _json(contents: Contents) -> Iterator[str]:
    """An `Export`, with its fields in their order."""
    head = _head()
    yield "{\n" + _fields(Export(**head, memories=[]), include={*head}) + ",\n"
    for name, records in (
        ("memories", contents.memories()),
        ("conversations", contents.conversations()),
        ("notes", contents.notes()),
    ):
        yield from _list(name, records)
        yield ",\n"
    rest = Export(**head, memories=[], **contents.rest())
    yield _fields(rest, exclude={*head, "memories", "conversations", "notes", "access_log"}) + ",\n"
    yield from _list("access_log", contents.log())
    yield "\n}"


def _head() -> dict[str, Any]:
    return {"format": "prefsite", "version": 1, "exported_at": timezone.now()}


def _fields(document: Export, **which: Any) -> str:
    return document.model_dump_json(indent=1, **which).removeprefix("{\n").removesuffix("\n}")


def _list(name: str, records: Iterable[Record]) -> Iterator[str]:
    yield f' "{name}": ['
    for number, record in enumerate(records):
        yield ("," if number else "") + f"\n{record.model_dump_json(indent=1)}".replace("\n", "\n  ")
    yield "\n ]"


def _their_own(access: Access, names: dict[UUID | None, str]) -> dict[str, Any]:
    """What no agent gets."""
    profile, user = access.profile, access.profile.user
    questions = models.Question.objects.filter(profile=profile).order_by("created_at")
    return {
        "habits": habits_of(profile),
        "requests": [
            Request(
                conversation=line.lookup,
                agent=names.get(line.agent_id),
                scene=line.talk.scene,
                sensitive=line.talk.sensitive,
                **vars(ask),
            )
            for line in recent(profile, None)[::-1]
            for ask in line.talk.asks
        ],
        "votes": [Vote(**vote) for _row, vote in intact(profile, models.Vote.objects.filter(profile=profile))],
        "questions": [Question.model_validate(row, from_attributes=True) for row in questions],
        "transcripts": [
            Turn.model_validate(vars(turn) | {"agent": turn.agent and turn.agent.name})
            for turn in transcripts_of(access)
        ],
        "settings": _settings(access),
        "account": Account(
            operator_id=profile.details.operator_id,
            username=user.username if user and not user.came_by_portal else None,
            email=(user and user.email) or None,
            tokens=sorted(profile.tokens.filter(is_active=True).values_list("name", flat=True)),
        ),
    }


def _settings(access: Access) -> Settings:
    details = access.profile.details
    grants = {UUID(agent): grant for agent, grant in details.grants.items()}
    return Settings(
        privacy=details.privacy, grants=grants, revoked=access.profile.revoked, renamed_scenes=details.renamed_scenes
    )


def _memory(access: Access, memory: OpenMemory, history: list[Change]) -> Memory:
    """Not validated: the limits are for what comes in, and must never keep a memory from going out."""
    content, subject = memory.content, memory.subject
    return Memory.model_construct(
        **Saying.parts_of(memory),
        **{name: getattr(memory, name) for name in OF_MEMORY},
        **{name: getattr(content, name) for name in OF_CONTENT},
        status=memory.status_now,
        subject=subject and Subject(role=subject.kind or subject.role or None, name=subject.name or None),
        chosen_subject=content.chosen_subject and ChosenSubject(**vars(content.chosen_subject)),
        cut_from=UUID(content.cut_from) if content.cut_from else None,
        topics=sorted(content.topics),
        scenes=sorted(content.scenes),
        heard_by=[] if access.agent else sorted(map(UUID, content.heard_by)),
        consolidated_to=memory.successor_id,
        consolidated_at=memory.updated_at if memory.successor_id else None,
        evidence=[
            Evidence.model_construct(quote=each.quote, said_at=each.said_at, source=each.source, agent=each.agent_name)
            for each in sorted(memory.evidence, key=lambda each: (each.said_at, each.quote))
        ],
        history=[*map(_step, history)],
    )


def _step(change: Change) -> Step:
    return Step(
        change=Action(change.action),
        reason=Reason(change.reason),
        actor=Actor(change.actor),
        agent=change.agent.name if change.agent else None,
        confidence=change.confidence,
        at=change.at,
    )
