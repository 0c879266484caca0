"""The answers, as types. Each is the server's JSON as it came, so ids and times (ISO 8601) are strings."""

from typing import Any, TypedDict


class Subject(TypedDict):
    role: str | None
    name: str | None


class Evidence(TypedDict):
    quote: str
    said_at: str
    source: str
    agent: str | None


class When(TypedDict, total=False):
    intent: list[str]
    topic: str
    min_turns: int


class Then(TypedDict):
    instruction: str
    params: dict[str, Any]


class Memory(TypedDict):
    id: str
    kind: str
    status: str
    text: str
    section: str
    subject: Subject | None
    category: str | None
    key: str | None
    value: str | None
    source: str
    when: When | None
    then: Then | None
    decay: str | None
    confidence: float
    corroborations: int
    strength: float
    scenes: list[str]
    pinned: bool
    sensitive: bool
    sensitivity: str | None
    metadata: dict[str, Any]
    evidence: list[Evidence]
    consolidated_to: str | None
    consolidated_at: str | None
    valid_from: str
    valid_until: str | None
    expires_at: str | None
    created_at: str
    updated_at: str


class Touched(Memory):
    change: str


class Match(Memory):
    score: float


class Recalled(Memory):
    reason: str
    doubted_by: dict[str, str] | None


class Note(TypedDict):
    id: str
    text: str
    speaker: str
    said_at: str
    conversation_id: str
    scene: str | None
    sensitive: bool


class Conversation(TypedDict):
    conversation_id: str
    at: str
    scene: str | None
    text: str
    notes: list[Note]


class Question(TypedDict):
    id: str
    kind: str
    text: str
    choices: list[str]
    labels: dict[str, str]


class JobError(TypedDict):
    reason: str
    """full, refused, damaged or error"""
    detail: str


class Job(TypedDict):
    id: str
    status: str
    """queued, running, finished or failed"""
    done: int
    total: int
    error: JobError | None


class Learnt(TypedDict):
    memories: list[Touched]
    forgotten: list[str]
    refused: list[dict[str, str]]
    redacted: list[str]
    job: Job | None


class Context(TypedDict):
    id: str
    prompt: str
    scene: str | None
    intent: str
    memories: list[Recalled]
    notes: list[Note]
    omitted: int
    overruled: list[dict[str, str]]
    params: dict[str, Any]
    conversations: list[dict[str, str]]
    defaults: list[str]
    profile: str | None
    question: Question | None


class Moved(TypedDict):
    id: str
    confidence: float
    status: str


class Forgotten(TypedDict):
    memories: list[Memory]
    notes: list[Note]


class Profile(TypedDict):
    basic_info: dict[str, Any]
    tech_preferences: dict[str, Any]
    interaction_preferences: dict[str, Any]
    knowledge_level: dict[str, str]
    interests: list[str]
    history_summary: dict[str, Any]
    recent_focus: list[str]
    summary: str
    last_updated: str | None


class Person(TypedDict):
    id: str
    created_at: str
