"""All that the caller may see of a person, with its history."""

from uuid import UUID

from django.utils import timezone

from profiles.access.reach import Access
from profiles.index.opened import OpenMemory
from profiles.memory.conversations import lines_of
from profiles.memory.disclosures import access_log, disclose_read
from profiles.memory.reading import histories, memories_of
from profiles.memory.transcripts import transcripts_of
from profiles.models import Action, Actor, Change, Disclosure, Reason, Scope
from profiles.transfer.document import Evidence, Export, Line, Logged, Memory, Saying, Settings, Step, Subject, Turn

OF_MEMORY = (
    *("id", "source", "rank", "confidence", "strength", "base_confidence", "base_strength", "corroborations"),
    *("revision", "summary", "said_at", "renewed_at", "expires_at", "created_at", "updated_at"),
)
OF_CONTENT = (
    "kind",
    "correction",
    "pinned",
    "awaits_answer",
    "was_hidden",
    "sensitive",
    "sensitivity",
    "sharing",
    "metadata",
)


def export_json(access: Access) -> bytes:
    return export(access).model_dump_json(indent=1).encode()


def export(access: Access) -> Export:
    access.require(Scope.EXPORT)
    log = [
        Logged(
            id=row.id, at=row.at, agent=row.agent.name if row.agent else "admin", route=row.route, memories=row.served
        )
        for row in access_log(access)
    ]
    memories = memories_of(access)[::-1]
    disclose_read(access, memories, Disclosure.Route.EXPORT)
    history = histories(access, memories)
    return Export(
        format="prefsite",
        version=1,
        exported_at=timezone.now(),
        memories=[_memory(access, memory, history[memory.id]) for memory in memories],
        conversations=[
            Line.model_construct(at=line.at, text=line.text, scene=line.talk.scene, sensitive=line.talk.sensitive)
            for line in sorted(lines_of(access), key=lambda line: (line.at, line.text))
        ],
        transcripts=[
            Turn(said_at=turn.said_at, text=turn.text, scene=turn.scene, agent=turn.agent.name if turn.agent else None)
            for turn in transcripts_of(access)
        ],
        settings=None if access.agent else _settings(access),
        access_log=log,
    )


def _settings(access: Access) -> Settings:
    details = access.profile.details
    grants = {UUID(agent): grant for agent, grant in details.grants.items()}
    return Settings(privacy=details.privacy, grants=grants, revoked=access.profile.revoked)


def _memory(access: Access, memory: OpenMemory, history: list[Change]) -> Memory:
    """Not validated: the limits are for what comes in, and must never keep a memory from going out."""
    content, subject = memory.content, memory.subject
    return Memory.model_construct(
        **Saying.parts_of(memory),
        **{name: getattr(memory, name) for name in OF_MEMORY},
        **{name: getattr(content, name) for name in OF_CONTENT},
        status=memory.status_now,
        subject=subject and Subject(role=subject.kind or subject.role or None, name=subject.name or None),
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
