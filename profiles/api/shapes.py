"""A memory, as every answer shows it."""

from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from profiles.api.fields import Member, Metadata, Moment, Name, Shape, Text
from profiles.index.notes import OpenNote
from profiles.index.opened import Kind, OpenMemory
from profiles.language.labels import Section
from profiles.language.reading import Subject
from profiles.lists import BoundedList
from profiles.models import Source, Status


class EvidenceShape(Shape):
    quote = serializers.CharField()
    said_at = Moment()
    source = Member(Source)  # type: ignore[assignment]
    agent = serializers.CharField(source="agent_name", allow_null=True)


class WhenShape(Shape):
    intent = BoundedList(child=Name(), source="intents", max_length=20, required=False)
    topic = Name(max_length=200, required=False, allow_blank=True, help_text="Matched by meaning.")
    min_turns = serializers.IntegerField(min_value=0, max_value=1000, required=False)

    def to_internal_value(self, data: Any) -> Any:
        # A misspelt part would otherwise make the rule fire on every request.
        if isinstance(data, dict) and not set(data) <= set(self.fields):
            raise serializers.ValidationError({"detail": [_("Takes only intent, topic and min_turns.")]})
        return super().to_internal_value(data)


class ThenShape(Shape):
    instruction = Text(max_length=2000)
    params = Metadata(required=False, help_text="Generation parameters, which `context` returns.")


class LineShape(Shape):
    at = Moment()
    text = serializers.CharField()


class ConversationNoteShape(Shape):
    id = serializers.UUIDField()
    text = serializers.CharField()
    speaker = serializers.SerializerMethodField(help_text="user or assistant")
    said_at = Moment()
    conversation_id = serializers.SerializerMethodField(help_text="The agent's own, or else one that was given to it.")
    scene = serializers.CharField(allow_null=True)
    sensitive = serializers.BooleanField()

    def get_speaker(self, note: OpenNote) -> str:
        return "assistant" if note.is_assistants else "user"

    def get_conversation_id(self, note: OpenNote) -> str:
        return note.conversation_id or note.conversation


class QuestionShape(Shape):
    id = serializers.UUIDField()
    kind = serializers.CharField()
    text = serializers.CharField()
    choices = serializers.ListField(child=serializers.CharField())
    labels = serializers.DictField(child=serializers.CharField(), help_text="Each choice in words.")


class SubjectShape(Shape):
    role = serializers.SerializerMethodField(help_text="Such as son, partner or cat.")
    name = serializers.SerializerMethodField()

    def get_role(self, subject: Subject) -> str | None:
        return subject.kind or subject.role or None

    def get_name(self, subject: Subject) -> str | None:
        return subject.name or None


class MemoryShape(Shape):
    id = serializers.UUIDField()
    kind = Member(Kind, source="content.kind")
    status = Member(Status, source="status_now")
    text = serializers.CharField()
    section = Member(Section, source="content.section")
    subject = SubjectShape(allow_null=True, help_text="Null for the person, or else the relative, friend or pet.")
    category = serializers.CharField(source="content.setting.category", allow_null=True)
    key = serializers.CharField(source="content.setting.key", allow_null=True)
    value = serializers.CharField(source="content.setting.value", allow_null=True)
    source = Member(Source)  # type: ignore[assignment]
    when = WhenShape(source="content.rule", allow_null=True)
    then = ThenShape(source="content.rule", allow_null=True)
    decay = serializers.CharField(source="content.rule.decay", allow_null=True)
    confidence = serializers.FloatField()
    corroborations = serializers.IntegerField(help_text="Independent evidence beyond the first.")
    strength = serializers.FloatField()
    scenes = serializers.SerializerMethodField()
    pinned = serializers.BooleanField(source="content.pinned")
    sensitive = serializers.BooleanField(source="content.sensitive")
    sensitivity = serializers.CharField(
        source="content.sensitivity",
        allow_null=True,
        help_text="Why it is sensitive, such as health, if that is known.",
    )
    metadata = serializers.DictField(source="content.metadata")
    evidence = EvidenceShape(many=True)
    consolidated_to = serializers.UUIDField(source="successor_id", allow_null=True, help_text="What took its place.")
    consolidated_at = serializers.SerializerMethodField()
    valid_from = Moment(help_text="When it was first said.")
    valid_until = Moment(allow_null=True, help_text="When it ended or will end, if that is known.")
    expires_at = Moment(allow_null=True)
    created_at = Moment()
    updated_at = Moment()

    def get_consolidated_at(self, memory: OpenMemory) -> datetime | None:
        return memory.updated_at if memory.successor_id else None

    def get_scenes(self, memory: OpenMemory) -> list[str]:
        return sorted(memory.content.scenes)


class AnnotatedMemoryShape(MemoryShape):
    """For an object that holds a `memory` and says more about it."""

    def to_representation(self, instance: Any) -> dict[str, Any]:
        more = {name: field for name, field in self.fields.items() if name not in MemoryShape._declared_fields}
        return MemoryShape.write(instance.memory) | {
            name: None if (value := getattr(instance, name)) is None else field.to_representation(value)
            for name, field in more.items()
        }
