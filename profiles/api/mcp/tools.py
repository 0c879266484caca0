"""The tools. A model reads these docstrings, and pays for each word of an answer, so answers are brief."""

from typing import Any
from uuid import UUID

from rest_framework import serializers

from profiles.access.reach import Access
from profiles.api.fields import Member, Name, Shape, Text
from profiles.api.mcp.tool import Tool
from profiles.api.paging import PAGE, Paged
from profiles.api.shapes import QuestionShape
from profiles.api.views.behaviour import EventShape, RecordedShape
from profiles.api.views.context import QueryShape
from profiles.api.views.feedback import FeedbackShape, RatedShape
from profiles.api.views.questions import ChoiceShape
from profiles.behaviour import events
from profiles.index.opened import Kind
from profiles.language.labels import Section
from profiles.learning.pipeline import learn
from profiles.memory.privacy import forget_requests
from profiles.memory.privacy.gate import disclose_read
from profiles.memory.reading.memories import memories_of
from profiles.memory.writing import remembering
from profiles.memory.writing.feedback import rate
from profiles.memory.writing.turns import Message
from profiles.models import Status
from profiles.questions.answering import answer
from profiles.recall import context


class BriefShape(Shape):
    id = serializers.UUIDField()
    text = serializers.CharField()
    kind = Member(Kind, source="content.kind")
    status = Member(Status, source="status_now")
    confidence = serializers.FloatField()


class RememberShape(Shape):
    text = Text(max_length=remembering.LONGEST_MEMORY, help_text="In the person's language.")
    verbatim = serializers.BooleanField(default=False, help_text="True if the text is their message, word for word.")
    scene = Name(required=False, allow_null=True, allow_blank=True, help_text="Only if it holds just there: work, say.")


class RecallShape(QueryShape):
    query = Text(allow_blank=True, help_text="What the person has just asked.")
    messages = None  # type: ignore[assignment]


class ListShape(Paged):
    kind = Member(Kind, required=False)
    section = Member(Section, required=False)


class ForgetShape(Shape):
    memory_id = serializers.UUIDField(help_text="From `recall` or `list_memories`.")


class RatingShape(FeedbackShape):
    occurred_at = None  # type: ignore[assignment]


class AnswerShape(ChoiceShape):
    occurred_at = None  # type: ignore[assignment]
    question_id = serializers.UUIDField(help_text="The id of the `question` that `recall` brought.")


def remember(access: Access, *, text: str, verbatim: bool, scene: str | None = None) -> dict[str, Any]:
    """Keep something lasting about the person: a fact, a like, a constraint, or how they want to be answered.

    Best is their own message with `verbatim`: what lasts in it is kept as their word, and the rest is dropped.
    Otherwise the text is kept whole as your note, so write one fact that stands alone: "User is vegan".
    A newer fact replaces the one that it contradicts. Passwords and other secrets are never kept.
    """
    if verbatim:
        kept = [touched.memory for touched in learn(access, [Message("user", text)], scene=scene).touched]
    else:
        kept = [remembering.remember(access, text=text, scenes=frozenset(filter(None, [scene])))]
    return {"memories": [*map(BriefShape.write, kept)]}


def recall(access: Access, **query: Any) -> dict[str, Any]:
    """Get what matters about the person for your next reply. Call it with their message, before you answer.

    `prompt` holds their standing wishes and what bears on the message, from earlier conversations too. It may be empty.
    """
    found = context.recall(access, **query)
    return {
        "context_id": str(found.id),
        "prompt": found.prompt,
        "memories": [BriefShape.write(each.memory) for each in found.memories],
        "question": found.question and QuestionShape.write(found.question),
    }


def list_memories(access: Access, *, offset: int, **filters: Any) -> dict[str, Any]:
    """List the memories in use, newest first. For "what do you know about me?", or to find one to forget.

    To answer anything else, `recall` is better. If `next_offset` is not null, there are more from that `offset`.
    """
    found, end = memories_of(access, statuses=[Status.ACTIVE], **filters), offset + PAGE
    disclose_read(access, found[offset:end])
    return {"memories": [*map(BriefShape.write, found[offset:end])], "next_offset": end if found[end:] else None}


def forget(access: Access, *, memory_id: UUID) -> dict[str, Any]:
    """Forget one memory, because the person asked you to. Tell them the `outcome`.

    `deleted`: it is gone for good. `paused`: you may not delete, so no assistant gets it any more, and their memory
    page asks whether to delete it. If a fact has only changed, `remember` the new one instead.
    """
    return {"outcome": forget_requests.forget(access, memory_id).value}


def give_feedback(access: Access, **feedback: Any) -> dict[str, Any]:
    """Say whether what `recall` gave you helped, when the person has shown that it did or did not.

    The memories behind the answer gain or lose confidence. Name the ones at fault in `memory_ids`, if you can tell.
    """
    return RatedShape.write({"memories": rate(access, **feedback)})


def record_event(access: Access, **event: Any) -> dict[str, Any]:
    """Report something that the person did, such as correcting your code or skipping a long answer.

    One event changes little. What recurs becomes a preference, which `recall` then gives you.
    """
    return RecordedShape.write(events.record_event(access, **event))


def answer_question(access: Access, *, question_id: UUID, choice: str) -> dict[str, Any]:
    """Pass on the person's answer to the `question` that `recall` brought. Never answer for them."""
    return QuestionShape.write(answer(access, question_id, choice))


TOOLS = {
    tool.name: tool
    for tool in (
        Tool(remember, RememberShape),
        Tool(recall, RecallShape, reads_only=True),
        Tool(list_memories, ListShape, reads_only=True),
        Tool(forget, ForgetShape, destroys=True),
        Tool(give_feedback, RatingShape),
        Tool(record_event, EventShape),
        Tool(answer_question, AnswerShape),
    )
}
