from uuid import UUID

import pytest

from profiles.access.tokens import make_personal_token
from profiles.errors import Forbidden, Missing
from profiles.memory.privacy.forget_requests import Forgotten, forget
from profiles.memory.reading.memories import memories_of
from profiles.memory.writing.remembering import remember
from profiles.models import Question, Scope, Status
from profiles.questions.answering import answer
from profiles.questions.listing import questions_of
from tests.clients import AgentApi


@pytest.fixture
def bees(kim):
    return UUID(kim.say("I keep bees")[0]["id"])


def editor(kim, **options):
    return AgentApi(user="me", agent=make_personal_token(kim.person(), name="Editor", **options))


@pytest.mark.parametrize(("choice", "left"), [("yes", []), ("no", [Status.ACTIVE]), ("later", [Status.PAUSED])])
def test_without_the_scope_it_is_paused_and_only_the_person_is_asked(kim, bees, choice, left):
    assert forget(editor(kim).access, bees) == Forgotten.PAUSED
    assert (kim.texts("all"), questions_of(kim.access)) == ([], [])
    [question] = questions_of(kim.person())
    assert question.kind == Question.Kind.FORGET
    answer(kim.person(), question.id, choice)
    assert [memory.status for memory in memories_of(kim.person())] == left


def test_with_the_scope_it_is_deleted(kim, bees):
    assert forget(editor(kim, scopes=list(Scope)).access, bees) == Forgotten.DELETED
    assert (memories_of(kim.person()), questions_of(kim.person())) == ([], [])


def test_a_token_that_only_reads_changes_nothing(kim, bees):
    with pytest.raises(Forbidden):
        forget(editor(kim, scopes=[Scope.READ]).access, bees)
    assert (kim.texts(), questions_of(kim.person())) == (["I keep bees"], [])


def test_what_the_person_set_is_theirs_to_forget(kim):
    memory = remember(kim.person(), text="I keep bees")
    with pytest.raises(Forbidden, match="only they"):
        forget(editor(kim).access, memory.id)


def test_another_persons_memory_is_not_there(kim, bees):
    with pytest.raises(Missing):
        forget(editor(kim.about("lee")).access, bees)
