from uuid import UUID

from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from profiles.access.reach import Access
from profiles.api.fields import Dated, Name
from profiles.api.paging import Cursored, list_of
from profiles.api.shapes import QuestionShape
from profiles.api.views.base import PersonView
from profiles.memory.privacy.gate import disclose_read
from profiles.questions.answering import answer
from profiles.questions.listing import OpenQuestion, questions_of


class ChoiceShape(Dated):
    choice = Name(help_text="One of the question's choices.")


def _log(access: Access, questions: list[OpenQuestion]) -> None:
    disclose_read(access, [memory for question in questions for memory in question.memories])


class Questions(PersonView):
    query_shapes = {"GET": Cursored}

    @extend_schema(
        summary="List open questions",
        operation_id="questions_list",
        responses=list_of(QuestionShape),
    )
    def get(self, request: Request, user: str) -> Response:
        """None is about consent, forgetting, what the person set, or a memory that this agent may not see."""
        return self.page(questions_of(self.access), QuestionShape, lambda question: [question.id.hex], _log)


class Answer(PersonView):
    @extend_schema(
        summary="Pass on the person's answer",
        request=ChoiceShape,
        responses=QuestionShape,
        examples=[OpenApiExample("Yes", {"choice": "yes"}, request_only=True)],
    )
    def post(self, request: Request, user: str, id: UUID) -> Response:
        """One of the question's `choices`, or `later`."""
        return Response(QuestionShape.write(answer(self.access, id, self.body(ChoiceShape)["choice"])))
