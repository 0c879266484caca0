import json
import uuid
from datetime import UTC, date, datetime

import pytest
from openai.types.chat import ChatCompletionMessage

from prefsite_client import Prefsite, Refused, shapes
from profiles.api import shapes as served
from profiles.api.views import context, conversations, feedback, forgetting, memories, profile

VEGAN = [{"role": "user", "content": "I'm vegan."}]


def texts(memories):
    return [memory["text"] for memory in memories]


def test_it_learns_and_recalls(prefsite, person):
    reply = ChatCompletionMessage(role="assistant", content="Noted.")
    assert texts(prefsite.learn(person.user, [*VEGAN, reply])["memories"]) == ["I'm vegan"]
    by_query = prefsite.recall(person.user, "What should I cook tonight?")
    by_messages = prefsite.recall(person.user, [{"role": "user", "content": "What should I cook tonight?"}])
    assert "vegan" in by_query["prompt"]
    assert by_messages["prompt"] == by_query["prompt"]


def test_feedback_moves_what_was_recalled(prefsite, person):
    stored = person.note("User keeps bees")
    recalled = prefsite.recall(person.user, "How do I look after my bees?")
    [moved] = prefsite.feedback(person.user, recalled["id"], helpful=False, memory_ids=[stored["id"]])
    assert moved["confidence"] < stored["confidence"]


def test_an_unknown_job_or_question_is_named(prefsite, person):
    person.note("User keeps bees")
    with pytest.raises(Refused, match="no such job"):
        prefsite.job(person.user, uuid.uuid4())
    with pytest.raises(Refused, match="no such open question"):
        prefsite.answer(person.user, uuid.uuid4(), "yes")


def test_a_memory_is_stored_found_changed_and_deleted(prefsite, person):
    user, expiry = person.user, datetime(2900, 1, 1, tzinfo=UTC)
    stored = prefsite.remember(user, "User keeps bees", metadata={"shop": 7}, expires_at=expiry)
    assert texts(prefsite.search(user, "honey", metadata={"shop": 7})) == ["User keeps bees"]
    assert prefsite.search(user, as_of=date(2001, 1, 1)) == []
    assert datetime.fromisoformat(prefsite.edit(user, stored["id"], scenes=["home"])["expires_at"]) == expiry
    prefsite.edit(user, uuid.UUID(stored["id"]), expires_at=None)
    changed = prefsite.memory(user, stored["id"])
    assert (changed["scenes"], changed["expires_at"]) == (["home"], None)
    assert texts(prefsite.forget(user, "bees", preview=True)["memories"]) == ["User keeps bees"]
    assert prefsite.delete(user, stored["id"]) is None
    assert list(prefsite.memories(user)) == []


def test_a_preference_is_set_read_and_unset(prefsite, person):
    prefsite.set_preference(person.user, "shop", "size", "large")
    assert prefsite.preference(person.user, "shop", "size")["value"] == "large"
    assert [each["key"] for each in prefsite.preferences(person.user, category="shop")] == ["size"]
    prefsite.unset_preference(person.user, "shop", "size")
    with pytest.raises(Refused) as refusal:
        prefsite.preference(person.user, "shop", "size")
    assert refusal.value.status == 404


def test_the_whole_person_is_read_exported_erased_and_enrolled(prefsite, person, server):
    prefsite.learn(person.user, [{"role": "user", "content": "My name is Kim."}])
    assert "Kim" in prefsite.profile(person.user)["summary"]
    assert "Kim" in prefsite.request("GET", person.user, "export", query={"format": "markdown"})
    assert prefsite.portal_link(person.user).startswith(server.url)
    assert list(prefsite.questions(person.user)) == []
    exported = prefsite.export(person.user)
    prefsite.erase(person.user)
    with pytest.raises(Refused, match="409"):
        prefsite.learn(person.user, VEGAN)
    prefsite.enrol(person.user)
    assert prefsite.request("POST", person.user, "import", json.dumps(exported).encode())["imported"] == 1


def test_a_guest_is_joined_and_then_no_longer_listed(prefsite, person):
    guest = uuid.uuid4().hex
    prefsite.remember(person.user, "User plays chess")
    prefsite.learn(guest, VEGAN)
    assert {person.user, guest} <= {each["id"] for each in prefsite.users()}
    prefsite.join(person.user, guest=guest)
    assert sorted(texts(prefsite.memories(person.user))) == ["I'm vegan", "User plays chess"]
    listed = {each["id"]: each for each in prefsite.users()}
    assert guest not in listed
    assert set(listed[person.user]) == set(shapes.Person.__annotations__)


@pytest.mark.parametrize("conversation_id", ["..", "a/../b?c#d %41"])
def test_an_odd_id_reaches_its_own_conversation_and_nothing_else(person, conversation_id):
    kim = person.about(f"{person.user}@example.com 张?")
    kim.note("User keeps bees")
    plan = {"role": "user", "content": "I'm vegan. Tomorrow I have a job interview at the harbour office."}
    with Prefsite() as prefsite:
        prefsite.learn(kim.user, [plan], conversation_id=conversation_id)
        assert [each["conversation_id"] for each in prefsite.conversations(kim.user)] == [conversation_id]
        prefsite.delete_conversation(kim.user, conversation_id)
    assert kim.texts() == ["User keeps bees"]


@pytest.mark.parametrize(("user", "conversation_id"), [("kim/memories", "c"), ("", "c"), ("kim", ""), ("kim", None)])
def test_an_id_that_would_name_another_route_is_not_sent(down, user, conversation_id):
    with Prefsite() as prefsite, pytest.raises(ValueError, match="id cannot"):
        prefsite.delete_conversation(user, conversation_id)


def test_a_refusal_names_its_cause(prefsite, person, connect):
    with pytest.raises(Refused, match="limit") as refusal:
        prefsite.search(person.user, limit=0)
    assert (refusal.value.status, list(refusal.value.body)) == (400, ["limit"])
    with pytest.raises(Refused, match=r"401.*unknown"):
        connect(token="wrong").profile(person.user)


def test_a_missing_setting_is_named(down, monkeypatch):
    with pytest.raises(ValueError, match="PREFSITE_TOKEN"):
        Prefsite(token="")
    with pytest.raises(ValueError, match="http://"):
        Prefsite("memory.example")
    monkeypatch.delenv("PREFSITE_URL")
    with pytest.raises(ValueError, match="PREFSITE_URL"):
        Prefsite()


@pytest.fixture(scope="module")
def collector(server):
    """A person with more than a page of memories."""
    person = server.helpdesk.about(uuid.uuid4().hex)
    for number in range(101):
        person.call("PUT", f"/preferences/stamps/album{number}", {"value": f"shelf {number}"})
    return person


def test_a_list_is_read_to_its_end_and_always_from_the_clients_own_address(connect, collector, proxy):
    """The proxy does not pass the host on, so `next` names the server behind it."""
    found = list(connect().preferences(collector.user, category="stamps"))
    assert sorted(each["key"] for each in found) == sorted(f"album{number}" for number in range(101))
    assert ["category=stamps" in path for path, _body in proxy.calls] == [True, True]


@pytest.mark.parametrize(
    ("typed", "shape"),
    [
        (shapes.Memory, served.MemoryShape),
        (shapes.Evidence, served.EvidenceShape),
        (shapes.Subject, served.SubjectShape),
        (shapes.When, served.WhenShape),
        (shapes.Then, served.ThenShape),
        (shapes.Note, served.ConversationNoteShape),
        (shapes.Question, served.QuestionShape),
        (shapes.Context, context.ContextShape),
        (shapes.Recalled, context.RecalledShape),
        (shapes.Learnt, conversations.LearntShape),
        (shapes.Touched, conversations.TouchedShape),
        (shapes.Conversation, conversations.PastShape),
        (shapes.Job, conversations.JobShape),
        (shapes.Moved, feedback.MovedShape),
        (shapes.Forgotten, forgetting.ForgottenShape),
        (shapes.Match, memories.MatchShape),
        (shapes.Profile, profile.ProfileShape),
    ],
)
def test_the_types_have_the_servers_fields(typed, shape):
    assert set(typed.__annotations__) == set(shape().fields)
