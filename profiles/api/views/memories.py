from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from profiles.api.fields import Dated, Member, Metadata, Moment, Name, Scenes, Shape, Share, Text
from profiles.api.paging import Cursored, Place, list_of
from profiles.api.shapes import AnnotatedMemoryShape, MemoryShape, ThenShape, WhenShape
from profiles.api.views.base import PersonView
from profiles.index.opened import Kind, OpenMemory
from profiles.language.labels import Section
from profiles.language.rules import Rule
from profiles.memory.privacy.deleting import delete
from profiles.memory.privacy.gate import disclose_read
from profiles.memory.reading.memories import memories_of, memory_of
from profiles.memory.reading.searching import best_matches
from profiles.memory.writing.editing import Edit, edit
from profiles.memory.writing.remembering import LONGEST_MEMORY, remember
from profiles.memory.writing.rules import add_rule
from profiles.models import Source, Status


class Filters(Cursored):
    status = serializers.ChoiceField([*Status.values, "all"], default=Status.ACTIVE.value)
    kind = Member(Kind, required=False)
    section = Member(Section, required=False)


class NoteShape(Dated):
    text = Text(max_length=LONGEST_MEMORY, required=False, help_text="For a rule, the default is its instruction.")
    kind = Member(Kind, required=False)
    when = WhenShape(required=False)
    then = ThenShape(required=False)
    decay = Name(required=False, help_text="none, linear:DAYS or weekly:RATE")
    scenes = Scenes(required=False)
    source = Member([Source.AGENT, Source.TOOL], required=False)  # type: ignore[assignment]
    confidence = Share(required=False, help_text="Counts as 0.9 at most.")
    metadata = Metadata(required=False)
    expires_at = Moment(required=False, allow_null=True)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        is_rule = attrs.get("kind") == Kind.RULE or bool({"when", "then", "decay"} & set(attrs))
        if is_rule and attrs.pop("kind", Kind.RULE) != Kind.RULE:
            raise serializers.ValidationError({"kind": _("Only a rule has when, then and decay.")})
        if (needed := "then" if is_rule else "text") not in attrs:
            raise serializers.ValidationError({needed: self.error_messages["required"]})
        if is_rule:
            attrs["rule"] = Rule(**attrs.pop("when", {}), **attrs.pop("then"), decay=attrs.pop("decay", "none"))
        return attrs


class EditShape(Dated):
    text = Text(max_length=LONGEST_MEMORY, required=False)
    scenes = Scenes(required=False)
    metadata = Metadata(required=False)
    sensitive = serializers.BooleanField(required=False, help_text="An agent can set this, but not clear it.")
    pinned = serializers.BooleanField(required=False, help_text="Only the person can change this.")
    status = Member([Status.ACTIVE, Status.PAUSED], required=False, help_text="An agent can pause, but not unpause.")
    expires_at = Moment(required=False, allow_null=True)


class AsOf(Moment):
    def to_internal_value(self, value: Any) -> Any:
        is_day = isinstance(value, str) and len(value) == len("2026-01-31")
        return super().to_internal_value(f"{value}T23:59:59.999999Z" if is_day else value)


class SearchShape(Shape):
    query = Text(max_length=LONGEST_MEMORY, required=False, allow_blank=True)
    limit = serializers.IntegerField(min_value=1, max_value=100, default=10)
    status = serializers.ChoiceField(
        [*Status.values, "all"], required=False, help_text="Active, unless `as_of` is given."
    )
    scene = Name(required=False, help_text="Leaves out what holds only in other scenes.")
    metadata = Metadata(required=False, help_text="Each of these must be equal.")
    conversation_id = Name(max_length=255, required=False)
    as_of = AsOf(required=False, help_text="What was believed at this time, or at the end of this day in UTC.")


class MatchShape(AnnotatedMemoryShape):
    score = serializers.FloatField(help_text="From 0 to 1, and 0 without a query.")


class MatchesShape(Shape):
    results = MatchShape(many=True)


class Search(PersonView):
    @extend_schema(
        summary="Search memories",
        request=SearchShape,
        responses=MatchesShape,
        examples=[OpenApiExample("Last spring", {"query": "home", "as_of": "2026-04-01"}, request_only=True)],
    )
    def post(self, request: Request, user: str) -> Response:
        """Best first. It is a POST so that no proxy logs the words."""
        return Response(MatchesShape.write({"results": best_matches(self.access, **self.body(SearchShape))}))


def _newest_first(memory: OpenMemory) -> Place:
    return [-memory.created_at.timestamp(), -memory.id.int]


class Memories(PersonView):
    query_shapes = {"GET": Filters}

    @extend_schema(summary="List memories", operation_id="memories_list", responses=list_of(MemoryShape))
    def get(self, request: Request, user: str) -> Response:
        """The active ones, unless `status` names another or is `all`."""
        filters = self.filters()
        status = filters.pop("status")
        found = memories_of(self.access, statuses=Status if status == "all" else [Status(status)], **filters)
        return self.page(found, MemoryShape, _newest_first, disclose_read)

    @extend_schema(
        summary="Store a note",
        request=NoteShape,
        responses={201: MemoryShape},
        examples=[
            OpenApiExample("A note", {"text": "User keeps bees"}, request_only=True),
            OpenApiExample(
                "A rule",
                {"when": {"intent": ["code_generation"]}, "then": {"instruction": "Add type hints"}},
                request_only=True,
            ),
        ],
    )
    def post(self, request: Request, user: str) -> Response:
        """Stored as given, but for secrets, and shown to the person as this agent's note."""
        body = self.body(NoteShape)
        return Response(
            MemoryShape.write(add_rule(self.access, **body) if "rule" in body else remember(self.access, **body)), 201
        )


class OneMemory(PersonView):
    @extend_schema(summary="Read a memory", responses=MemoryShape)
    def get(self, request: Request, user: str, id: UUID) -> Response:
        """With its evidence."""
        return Response(MemoryShape.write(memory_of(self.access, id)))

    @extend_schema(
        summary="Change a memory",
        request=EditShape,
        responses=MemoryShape,
        examples=[OpenApiExample("Only at work", {"scenes": ["work"]}, request_only=True)],
    )
    def patch(self, request: Request, user: str, id: UUID) -> Response:
        """No agent can unpause, pin, clear `sensitive`, or change what the person set."""
        return Response(MemoryShape.write(edit(self.access, id, Edit(**self.body(EditShape)))))

    @extend_schema(summary="Delete a memory", responses={204: None})
    def delete(self, request: Request, user: str, id: UUID) -> Response:
        """Its evidence and earlier versions go too, and no agent can store the same words again."""
        delete(self.access, id)
        return Response(status=204)
