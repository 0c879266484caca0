"""All that the caller may see of a person, with its history."""

from typing import Any
from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from profiles import models
from profiles.access.reach import Access
from profiles.behaviour.corrections import corrections_of
from profiles.behaviour.habits import habits_of
from profiles.behaviour.patterns import patterns_of
from profiles.index.opened import OpenMemory
from profiles.memory.conversations import lines_of, notes_of
from profiles.memory.disclosures import access_log, disclose_read
from profiles.memory.lines import recent
from profiles.memory.reading import histories, memories_of
from profiles.memory.transcripts import transcripts_of
from profiles.models import Action, Actor, Agent, Change, Disclosure, Reason, Scope
from profiles.models.sealed import intact
from profiles.transfer.document import (
    Account,
    ChosenSubject,
    Event,
    Evidence,
    Export,
    Line,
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
    Turn,
    Vote,
)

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
    memories, notes, lines = memories_of(access)[::-1], notes_of(access), lines_of(access)
    disclose_read(access, [*memories, *notes, *lines], Disclosure.Route.EXPORT)
    history, known = histories(access, memories), {memory.id.hex for memory in memories}
    names: dict[UUID | None, str] = dict(
        Agent.objects.filter(Q(owner=None) | Q(owner=access.profile.id)).values_list("id", "name")
    )
    return Export(
        format="prefsite",
        version=1,
        exported_at=timezone.now(),
        memories=[_memory(access, memory, history[memory.id]) for memory in memories],
        conversations=[
            Line.model_construct(
                at=line.at,
                text=line.text,
                scene=line.talk.scene,
                sensitive=line.talk.sensitive,
                agent=names.get(line.agent_id),
                conversation=line.lookup,
            )
            for line in sorted(lines, key=lambda line: (line.at, line.text))
        ],
        notes=[
            Remark.model_construct(
                **{name: getattr(note, name) for name in OF_NOTE},
                speaker="assistant" if note.is_assistants else "user",
                agent=names.get(note.agent_id),
                beside=[UUID(each) for each in note.beside if each in known],
            )
            for note in notes
        ],
        events=[
            Event(type="correction", occurred_at=row.occurred_at, agent=names.get(row.agent_id), **payload)
            for row, payload in corrections_of(access)
        ],
        patterns=[Pattern.model_validate(seen, from_attributes=True) for seen in patterns_of(access)],
        access_log=log,
        **({} if access.agent else _their_own(access, names)),
    )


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
