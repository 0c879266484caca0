from typing import Any
from uuid import UUID

from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import OpenApiExample, extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from profiles.access.reach import Access
from profiles.api.fields import Dated, LocalMoment, Member, Moment, Name, Shape
from profiles.api.shapes import AnnotatedMemoryShape, ConversationNoteShape
from profiles.api.views.base import Paged, PersonView, list_of
from profiles.jobs.queue import job_of
from profiles.learning.conversations import learn
from profiles.learning.forgetting import forget_conversation
from profiles.memory.conversations import PastConversation, conversations_of
from profiles.memory.disclosures import disclose_read
from profiles.memory.turns import Message
from profiles.models import Action

MOST_MESSAGES = 1000
ROLES = ("user", "assistant", "system", "developer", "tool", "function")
PART = {"type": "object", "properties": {"type": {"type": "string"}, "text": {"type": "string"}}, "required": ["type"]}


@extend_schema_field({"oneOf": [{"type": "string"}, {"type": "array", "items": PART}]})
class ContentField(serializers.Field[Any, Any, Any, Any]):
    default_error_messages = {
        "invalid": _("Must be a string, a list of parts, or null."),
        "part": _("Each part must be an object with a type, and a text part must have a string as its text."),
    }

    def to_internal_value(self, data: Any) -> str:
        if isinstance(data, str):
            return data
        if not isinstance(data, list):
            self.fail("invalid")
        if not all(isinstance(part, dict) and isinstance(part.get("type"), str) for part in data):
            self.fail("part")
        texts = [part.get("text") for part in data if part["type"] in ("text", "input_text")]
        if not all(isinstance(text, str) for text in texts):
            self.fail("part")
        return "\n".join(texts)


class MessageShape(Shape):
    role = serializers.ChoiceField(ROLES)
    content = ContentField(required=False, allow_null=True)

    def validate(self, attrs: dict[str, Any]) -> Message:
        if attrs["role"] == "user" and "content" not in attrs:
            raise serializers.ValidationError({"content": _("A user's message needs content.")})
        return Message(attrs["role"], attrs.get("content") or "")


class ConversationShape(Dated):
    occurred_at = LocalMoment(
        required=False,
        allow_null=True,
        help_text="When it happened. The default is now. Relative dates, such as today, count from its UTC offset.",
    )
    messages = serializers.ListSerializer[Any](child=MessageShape(), max_length=MOST_MESSAGES)
    conversation_id = Name(max_length=255, required=False, allow_null=True, allow_blank=True)
    scene = Name(required=False, allow_null=True, allow_blank=True)


class TouchedShape(AnnotatedMemoryShape):
    change = Member(Action)


class JobShape(Shape):
    id = serializers.UUIDField()
    status = serializers.CharField(help_text="queued, running or finished")
    done = serializers.IntegerField()
    total = serializers.IntegerField()


class RefusedShape(Shape):
    text = serializers.CharField()
    reason = serializers.CharField(help_text="deleted or barred")
    detail = serializers.CharField()


class PastShape(Shape):
    conversation_id = serializers.CharField(source="id")
    at = Moment()
    scene = serializers.CharField(allow_null=True)
    text = serializers.CharField(help_text="Its title, or else its first note.")
    notes = ConversationNoteShape(many=True)


class LearntShape(Shape):
    memories = TouchedShape(many=True, source="touched")
    forgotten = serializers.ListField(
        child=serializers.UUIDField(), help_text="What the person asked to have forgotten."
    )
    refused = RefusedShape(many=True, help_text="Each statement that was not kept, and why.")
    redacted = serializers.ListField(child=serializers.CharField(), help_text="The kinds of secret that were dropped.")
    job = JobShape(allow_null=True)


class Conversations(PersonView):
    @extend_schema(
        summary="List this agent's conversations",
        operation_id="conversations_list",
        parameters=[Paged],
        responses=list_of(PastShape),
    )
    def get(self, request: Request, user: str) -> Response:
        """Newest first, each with its notes."""
        agent = self.access.agent
        own = [each for each in conversations_of(self.access) if agent and each.agent_id == agent.id]
        return self.page(own, PastShape, self.query(Paged)["offset"], _disclose)

    @extend_schema(
        summary="Learn from a conversation",
        request=ConversationShape,
        responses={201: LearntShape, 202: LearntShape},
        examples=[
            OpenApiExample("One turn", {"messages": [{"role": "user", "content": "I'm vegan."}]}, request_only=True)
        ],
    )
    def post(self, request: Request, user: str) -> Response:
        """Only user turns teach, and a turn already seen changes nothing. Past 200 new clauses, a job does it."""
        body = self.body(ConversationShape)
        learnt = learn(self.access, **{name: value for name, value in body.items() if value or name == "messages"})
        if learnt.job:
            return Response(
                LearntShape.write(learnt), 202, headers={"Location": reverse("job", args=[user, learnt.job.id])}
            )
        return Response(LearntShape.write(learnt), 201)


class OneConversation(PersonView):
    @extend_schema(summary="Delete a conversation", responses={204: None})
    def delete(self, request: Request, user: str, conversation_id: str) -> Response:
        """Its notes, transcript and evidence go, and so does each memory that rests on it alone."""
        forget_conversation(self.access, conversation_id)
        return Response(status=204)


def _disclose(access: Access, conversations: list[PastConversation]) -> None:
    disclose_read(access, [told for each in conversations for told in (each.line, *each.notes) if told])


class OneJob(PersonView):
    @extend_schema(summary="Follow a job", responses=JobShape)
    def get(self, request: Request, user: str, id: UUID) -> Response:
        return Response(JobShape.write(job_of(self.access, id)))
