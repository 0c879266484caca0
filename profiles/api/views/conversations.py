from uuid import UUID

from django.urls import reverse
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from profiles.access.reach import Access
from profiles.api.fields import Dated, LocalMoment, Member, Metadata, Moment, Name, Shape
from profiles.api.messages import history
from profiles.api.paging import Cursored, Place, list_of
from profiles.api.parsers import as_text
from profiles.api.shapes import AnnotatedMemoryShape, ConversationNoteShape
from profiles.api.views.base import PersonView
from profiles.jobs.queue import job_of
from profiles.learning.forgetting import forget_conversation
from profiles.learning.pipeline import learn
from profiles.memory.privacy.gate import disclose_read
from profiles.memory.reading.conversations import PastConversation, conversations_of
from profiles.models import Action


class ConversationShape(Dated):
    occurred_at = LocalMoment(
        required=False,
        allow_null=True,
        help_text="When it happened. The default is now. Relative dates, such as today, count from its UTC offset.",
    )
    messages = history()
    speaker = Name(
        max_length=255,
        required=False,
        allow_null=True,
        allow_blank=True,
        help_text="Which `name` among the user turns is this person. It is needed if there are several.",
    )
    metadata = Metadata(required=False, allow_null=True, help_text="It goes on the memories that are learnt.")
    conversation_id = Name(max_length=255, required=False, allow_null=True, allow_blank=True)
    scene = Name(required=False, allow_null=True, allow_blank=True)


class TouchedShape(AnnotatedMemoryShape):
    change = Member(Action)


class JobErrorShape(Shape):
    reason = serializers.CharField(source="value", help_text="full, refused, damaged or error")
    detail = serializers.CharField(source="label")


class JobShape(Shape):
    id = serializers.UUIDField()
    status = serializers.CharField(help_text="queued, running, finished or failed")
    done = serializers.IntegerField()
    total = serializers.IntegerField()
    error = JobErrorShape(source="failure", allow_null=True, help_text="Why it ended before all was done.")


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
    query_shapes = {"GET": Cursored}

    @extend_schema(
        summary="List this agent's conversations",
        operation_id="conversations_list",
        responses=list_of(PastShape),
    )
    def get(self, request: Request, user: str) -> Response:
        """Newest first, each with its notes."""
        agent = self.access.agent
        own = [each for each in conversations_of(self.access) if agent and each.agent_id == agent.id]
        return self.page(own, PastShape, _by_beginning, _disclose)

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
        forget_conversation(self.access, as_text(conversation_id))
        return Response(status=204)


def _by_beginning(conversation: PastConversation) -> Place:
    """Not by its last turn, or one that goes on between pages would jump to a page that has been read."""
    began = min((note.said_at for note in conversation.notes), default=conversation.at)
    return [-began.timestamp(), conversation.lookup]


def _disclose(access: Access, conversations: list[PastConversation]) -> None:
    disclose_read(access, [told for each in conversations for told in (each.line, *each.notes) if told])


class OneJob(PersonView):
    @extend_schema(summary="Follow a job", responses=JobShape)
    def get(self, request: Request, user: str, id: UUID) -> Response:
        """Poll until its `status` is `finished` or `failed`. What a failed job had learnt stays."""
        return Response(JobShape.write(job_of(self.access, id)))
