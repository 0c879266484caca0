"""The export and the memory pack, as they are written, read back and published as a JSON schema."""

from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import Field

from profiles.index.opened import Kind, OpenMemory, Rule, Sharing
from profiles.language.labels import Section
from profiles.models import Action, Actor, Rank, Reason, Source, Status
from profiles.models.details import Grant, Privacy
from profiles.transfer.fields import Count, Data, Moment, Name, Record, Scenes, Share, Text

Agent = Annotated[Name | None, Field(description="The agent's name.")]


class When(Record):
    intent: list[Name] = []
    topic: Text = ""
    min_turns: Count = 0


class Then(Record):
    instruction: Text
    params: Data = {}


class Saying(Record):
    """What a memory says. A keyed preference has a category, a key and a value, and a rule has `when` and `then`."""

    text: Text
    section: Section
    category: Name | None = None
    key: Name | None = None
    value: Text | None = None
    when: When | None = None
    then: Then | None = None
    decay: Name | None = None
    taboo: bool = False

    @property
    def rule(self) -> Rule | None:
        if not self.then:
            return None
        when, then = self.when or When(), self.then
        return Rule(
            then.instruction,
            tuple(when.intent),
            when.topic,
            when.min_turns,
            then.params,
            self.decay or "none",
            self.taboo,
        )

    @staticmethod
    def parts_of(memory: OpenMemory) -> dict[str, Any]:
        parts: dict[str, Any] = {"text": memory.text, "section": memory.content.section}
        if setting := memory.content.setting:
            parts |= vars(setting)
        if rule := memory.content.rule:
            parts |= {
                "when": When.model_construct(intent=list(rule.intents), topic=rule.topic, min_turns=rule.min_turns),
                "then": Then.model_construct(instruction=rule.instruction, params=rule.params),
                "decay": rule.decay,
                "taboo": rule.is_taboo,
            }
        return parts


class Evidence(Record):
    quote: Annotated[str, Field(max_length=20_000)]
    said_at: Moment
    source: Source
    agent: Agent = None


class Step(Record):
    change: Action
    reason: Reason
    actor: Actor
    agent: Agent = None
    confidence: Share
    at: Moment


class Memory(Saying):
    id: UUID
    kind: Kind
    status: Status
    source: Source
    rank: Rank = Field(Rank.STATED, description="1 inferred, 2 stated, 3 set by the person.")
    confidence: Share = Field(description="On the day of the export.")
    strength: Share = Field(description="On the day of the export.")
    base_confidence: Share = Field(description="Before further evidence and fading.")
    base_strength: Share = Field(description="Before fading.")
    corroborations: Count = 0
    topics: Scenes = []
    scenes: Scenes = []
    correction: bool = False
    pinned: bool = False
    awaits_answer: bool = False
    sensitive: bool = False
    sharing: Sharing = Sharing.HEARD
    heard_by: list[UUID] = Field([], description="The ids of agents. Only in the person's own export.")
    metadata: Data = {}
    evidence: Annotated[list[Evidence], Field(max_length=1000)]
    history: list[Step] = []
    revision: Count = 1
    summary: UUID | None = Field(None, description="Shared by the memories that read as one entry.")
    consolidated_to: UUID | None = Field(None, description="What took its place.")
    consolidated_at: Moment | None = None
    said_at: Moment
    renewed_at: Moment
    expires_at: Moment | None = None
    created_at: Moment
    updated_at: Moment


class Line(Record):
    at: Moment
    text: str


class Served(Record):
    id: UUID
    revision: int
    reason: str


class Logged(Record):
    id: UUID
    at: Moment
    agent: str
    route: str
    memories: list[Served]


class Settings(Record):
    privacy: Privacy
    grants: dict[UUID, Grant] = Field({}, description="By the agent's id.")
    revoked: list[UUID] = []


class Export(Record):
    """All that one caller may see of one person's memory in Prefsite."""

    format: Literal["prefsite"]
    version: Literal[1]
    exported_at: Moment
    memories: list[Memory]
    conversations: list[Line] = Field([], description="The topic of each conversation.")
    transcripts: list[Line] = Field([], description="Only in the person's own export.")
    settings: Settings | None = Field(None, description="Only in the person's own export.")
    access_log: list[Logged] = []


class Pack(Record):
    """Preferences to hand to another assistant or a colleague."""

    format: Literal["prefsite-pack"]
    version: Literal[1]
    memories: list[Saying]
