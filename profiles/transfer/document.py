"""The export and the memory pack, as they are written, read back and published as a JSON schema."""

from datetime import date
from functools import cached_property
from typing import Annotated, Any, Literal
from uuid import UUID

from django.utils.translation import gettext as _
from pydantic import Field

from profiles import models
from profiles.behaviour.habits import Habit
from profiles.errors import Invalid
from profiles.index.opened import Kind, OpenMemory, Sharing
from profiles.language.keys import Setting
from profiles.language.labels import Section
from profiles.language.rules import Rule
from profiles.memory.writing.preferences import clean_setting
from profiles.memory.writing.rules import clean_rule
from profiles.models import Action, Actor, Rank, Reason, Source, Status
from profiles.models.details import Grant, Privacy
from profiles.transfer.fields import Count, Data, Moment, Name, Record, Scenes, Share, Text, UserId

MOST_DAYS = 365
LONGEST_SETTINGS = 100_000
MOST_NOTE_DAYS = 3650
OWN = "Only in the person's own export."
Lookup = Annotated[str, Field(pattern="^[0-9a-f]{32,40}$", description="The same for all of one conversation.")]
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

    @cached_property
    def setting(self) -> Setting | None:
        if self.category is self.key is self.value is None:
            return None
        return clean_setting(self.category or "", self.key or "", self.value or "")

    @cached_property
    def rule(self) -> Rule | None:
        if not self.then:
            return None
        when, then = self.when or When(), self.then
        rule = Rule(
            then.instruction,
            tuple(when.intent),
            when.topic,
            when.min_turns,
            then.params,
            self.decay or "none",
            self.taboo,
        )
        return clean_rule(rule)

    def check(self) -> None:
        """Refuses a key or a rule that no write would take."""
        if all([self.setting, self.rule]):
            raise Invalid("then", _("A memory is a keyed preference or a rule, and not both."))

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


class Subject(Record):
    role: Text | None = None
    name: Text | None = None


class ChosenSubject(Record):
    role: Text = ""
    name: Text = ""
    kind: Text = ""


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
    was_hidden: bool = Field(False, description="History, or a faded memory, that no agent gets.")
    restates: bool = Field(False, description="Other words for the memory that took its place.")
    cut_from: UUID | None = Field(None, description="The memory of which this is what still holds.")
    sensitive: bool = False
    sensitivity: Name | None = Field(None, description="Why it is sensitive. An import reads this afresh.")
    subject: Subject | None = Field(None, description="Null for the person. An import reads this afresh.")
    chosen_subject: ChosenSubject | None = Field(None, description="Once the person has renamed or joined them.")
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
    valid_from: Moment | None = Field(None, description="An import works this out afresh.")
    valid_until: Moment | None = Field(None, description="An import works this out afresh.")
    expires_at: Moment | None = None
    created_at: Moment
    updated_at: Moment


class Title(Record):
    at: Moment
    text: Annotated[str, Field(max_length=20_000)]
    scene: Name | None = None
    sensitive: bool = False
    agent: Agent = None
    conversation: Lookup | None = None


class Remark(Record):
    """A note of a conversation."""

    text: Text
    speaker: Literal["user", "assistant"]
    said_at: Moment
    said_on: date = Field(description="By the sender's clock.")
    kept_at: Moment
    forget_at: Moment | None = None
    conversation: Lookup
    conversation_id: UserId = ""
    agent: Agent = None
    scene: Name | None = None
    sensitive: bool = False
    is_shared: bool = Field(False, description="With all agents.")
    beside: Annotated[list[UUID], Field(max_length=1000, description="The memories that its turn taught.")] = []


class Request(Record):
    """The kind of thing that a turn asked for."""

    conversation: Lookup
    agent: Agent = None
    scene: Name | None = None
    sensitive: bool = False
    turn: Count
    at: Moment
    intent: Name
    topic: Text = ""
    quote: Text = Field("", description="Only of a short follow-up.")


class Turn(Record):
    said_at: Moment
    text: str
    scene: str | None
    agent: str | None
    kept_at: Moment | None = None
    conversation: Lookup | None = None
    utc_offset: Annotated[int, Field(gt=-86_400, lt=86_400)] = 0


class Event(Record):
    """A correction."""

    type: Literal["correction"]
    occurred_at: Moment
    agent: Agent = None
    scene: Text = ""
    category: Name
    data: dict[str, Any]
    replacements: list[tuple[Text, Text]] = []


class Pattern(Record):
    type: str
    value: str
    context: str
    scene: str | None
    text: str
    occurrences: int
    success_rate: float
    confidence: float


class Vote(Record):
    feature: Text
    liked: bool
    memory: UUID


class Question(Record):
    kind: models.Question.Kind
    memory_id: UUID | None
    rival_id: UUID | None
    chance: Share | None = None
    answer: Annotated[str, Field(max_length=20)] = ""
    created_at: Moment
    due_at: Moment
    acts_at: Moment | None = None
    offered_at: Moment | None = None
    answered_at: Moment | None = None


class Served(Record):
    id: UUID
    revision: int
    reason: str


class Logged(Record):
    id: UUID
    at: Moment
    agent: str
    route: str
    memories: list[Served] = Field(description="Empty for an export. The person's pages show what one gave.")


class Settings(Record):
    privacy: Privacy
    grants: dict[UUID, Grant] = Field({}, description="By the agent's id.")
    revoked: list[UUID] = []
    renamed_scenes: dict[Name, Name] = {}

    def check(self) -> None:
        days, phrases = self.privacy.transcript_days, self.privacy.never_remember
        if not 0 <= days <= MOST_DAYS:
            raise Invalid("transcript_days", _("Must be from 0 to %(limit)d.") % {"limit": MOST_DAYS})
        if not 1 <= self.privacy.note_days <= MOST_NOTE_DAYS:
            raise Invalid("note_days", _("Must be from 1 to %(limit)d.") % {"limit": MOST_NOTE_DAYS})
        if len(self.model_dump_json()) > LONGEST_SETTINGS or not all(map(str.strip, phrases)):
            raise Invalid("privacy", _("Is too long, or has a blank subject."))


class Account(Record):
    operator_id: str
    username: str | None
    email: str | None
    tokens: list[str] = Field(description="Their names.")


class Export(Record):
    """All that one caller may see of one person's memory in Prefsite."""

    format: Literal["prefsite"]
    version: Literal[1]
    exported_at: Moment
    memories: list[Memory]
    conversations: list[Title] = Field([], description="The topic of each conversation.")
    notes: list[Remark] = []
    events: list[Event] = []
    patterns: list[Pattern] = []
    habits: list[Habit] = Field([], description=f"The counts behind the patterns. {OWN}")
    requests: list[Request] = Field([], description=OWN)
    votes: list[Vote] = Field([], description=OWN)
    questions: list[Question] = Field([], description=OWN)
    transcripts: list[Turn] = Field([], description=OWN)
    settings: Settings | None = Field(None, description=OWN)
    account: Account | None = Field(None, description=f"{OWN} It is not imported.")
    access_log: list[Logged] = Field([], description="It is not imported.")


class Pack(Record):
    """Preferences to hand to another assistant or a colleague."""

    format: Literal["prefsite-pack"]
    version: Literal[1]
    memories: list[Saying]
