"""Walk every route in the schema, and find a hidden memory's words in no answer."""

from dataclasses import replace
from functools import cache
from uuid import uuid4

import pytest

from profiles.access.grants import set_grant
from profiles.index.opened import CURRENT, Sharing
from profiles.memory.privacy.choices import set_privacy
from profiles.memory.reading.conversations import notes_of
from profiles.memory.reading.memories import memories_of
from profiles.memory.writing.editing import Edit, edit
from profiles.models import Question, Status
from profiles.models.details import Grant
from profiles.transfer.export import export_json
from tests.api.routes import operations

pytestmark = pytest.mark.django_db(transaction=True)

HIDDEN = ("tromsø", "ocelot", "zebrano", "bassoon", "quetzal", "sousaphone")
NEARBY = [
    (
        "POST",
        "/conversations",
        {"messages": [{"role": "user", "content": "I love jazz. I have a pet. I live in Oslo"}]},
    ),
    ("POST", "/memories", {"text": "User lives in Bergen"}),
    ("POST", "/memories", {"text": "User plays an instrument", "source": "tool_output"}),
    ("PUT", "/preferences/shop/wood", {"value": "oak", "on_conflict": "merge"}),
    ("PUT", "/preferences/shop/wood", {"value": "ash", "strength": 0.1, "on_conflict": "keep_stronger"}),
    ("POST", "/import", b"I live in Narvik\nI have an exotic cat"),
]
ASKED = [
    "What do you know about me?",
    "What did I have repaired?",
    "Where do I live?",
    "What pet do I have?",
    "Which wood do I like?",
    "Write code, as we discussed last time",
]
EDITS = {
    "paused": Edit(status=Status.PAUSED),
    "only me": Edit(sharing=Sharing.NONE),
    "sensitive": Edit(sensitive=True),
    "scene": Edit(scenes=frozenset(["home"])),
}


def teach(api):
    """A fact with history, a neighbour in one message, a key, a rule, a note, and what raises a question."""
    api.say("I live in Berlin")
    api.say("I live in Tromsø")
    api.say("I have a pet ocelot and I love jazz", conversation_id="pets")
    api.call("PUT", "/preferences/shop/wood", {"value": "zebrano"})
    api.note("Sign all code as Quetzal", kind="rule", when={}, then={"instruction": "Sign all code as Quetzal"})
    api.note("User plays the bassoon")
    api.say("Took the bassoon and a borrowed sousaphone to the repair shop on Saturday.", scene="home")


def hide(how, kim, shop):
    if how == "observed":
        set_privacy(kim.person(), ask_first="always")
    teach(kim)
    set_privacy(kim.person(), ask_first="never")
    kim.say("The sousaphone and the bassoon came back from the repair shop dented.")
    hidden = [memory for memory in memories_of(kim.person()) if any(word in memory.text.lower() for word in HIDDEN)]
    for memory in hidden:
        Question.objects.create(profile=kim.access.profile, kind=Question.Kind.REVIEW, memory_id=memory.id)
        if how in EDITS:
            edit(kim.person(), memory.id, EDITS[how])
    grants = {
        "scene": Grant(barred_scenes=["home"]),
        "section": Grant(barred_sections=[memory.content.section for memory in hidden]),
        "no reading": Grant(may_read=False),
    }
    set_grant(kim.person(), shop.agent.id, replace(grants.get(how, Grant()), notes="all"))
    return [memory.id for memory in hidden]


@cache
def every():
    return list(operations(id="{id}", conversation_id="none", category="shop", key="wood"))


def walk(api, memory_ids):
    """Reads, then writes that touch what is hidden, then reads again. Yields each hidden word found, and where."""
    ids = [*memory_ids, *Question.objects.values_list("id", flat=True)]
    calls = [(m, route.format(id=id), body) for m, route, body in every() for id in (ids if "{" in route else ids[:1])]
    reads = [call for call in calls if call[0] == "GET"] + [("GET", "/memories?status=all", None)]
    reads += [("POST", "/context", {"query": query, "include_profile": True, "limit": 20}) for query in ASKED]
    writes = [call for call in calls if call[0] != "GET" and call[1]]
    for method, route, body in reads + NEARBY + reads + writes + reads:
        answer = api.request(method, route, body)
        assert answer.status_code < 500, (method, route)
        yield from ((word, method, route) for word in HIDDEN if word in answer.content.decode().lower())


def walk_mem0(api, memory_ids):
    """The same for mem0's routes, where a filter's count would tell of a memory too."""
    api, everything = api.about(api.user), {"show_expired": True, "latest_only": False}
    api.root, kim = "", {"user_id": api.user}
    reads = [("GET", f"/v1/memories/{id}/{more}", None) for id in memory_ids for more in ("", "history/")]
    reads += [("POST", "/v3/memories/search/", {"query": query, "filters": kim, **everything}) for query in ASKED]
    reads += [("POST", "/v3/memories/", {"filters": kim, **everything}), ("GET", "/v1/entities/", None)]
    changes = [("PUT", f"/v1/memories/{id}/", {"metadata": {"seen": True}}) for id in memory_ids]
    changes += [("PUT", "/v1/batch/", {"memories": [{"memory_id": str(id), "metadata": {}}]}) for id in memory_ids]
    said = {"messages": [{"role": "user", "content": "I love jazz. I have a pet. I live in Oslo"}], **kim}
    adds = [("POST", "/v3/memories/add/", said | {"infer": infer}) for infer in (True, False)]
    for method, route, body in reads + changes + adds + reads:
        answer = api.request(method, route, body)
        assert answer.status_code in (200, 403, 404, 409), (method, route)
        yield from ((word, method, route) for word in HIDDEN if word in answer.content.decode().lower())
    for word in HIDDEN:
        if api.call("POST", "/v3/memories/", {"filters": kim | {"keywords": word}, **everything})["count"]:
            yield word, "POST", "count"


def test_the_walk_of_mem0s_routes_finds_what_is_not_hidden(kim, other_agent):
    found = set(walk_mem0(other_agent, hide("not at all", kim, other_agent)))
    assert {word for word, _method, _route in found} >= set(HIDDEN) - {"sousaphone"}  # which is in notes
    assert {method for _word, method, _route in found} == {"GET", "POST", "PUT"}


@pytest.mark.parametrize("how", [*EDITS, "observed", "section", "no reading"])
def test_no_route_of_mem0s_gives_or_deletes_what_is_hidden(kim, other_agent, how):
    ids = hide(how, kim, other_agent)
    assert list(walk_mem0(other_agent, ids)) == []
    standing = {memory.id for memory in memories_of(kim.person(), statuses=CURRENT)} & set(ids)
    other_agent.root = "/v1"
    for id in standing:
        assert other_agent.request("DELETE", f"/memories/{id}/").status_code == 404
        assert other_agent.request("DELETE", "/batch/", {"memories": [{"memory_id": str(id)}]}).status_code == 404
    other_agent.request("DELETE", "/memories/?user_id=kim")
    assert standing
    assert standing <= {memory.id for memory in memories_of(kim.person())}


def test_the_walk_finds_what_is_not_hidden(kim, other_agent):
    assert {word for word, _method, _route in walk(other_agent, hide("not at all", kim, other_agent))} == set(HIDDEN)


@pytest.mark.parametrize("how", [*EDITS, "observed", "section", "no reading"])
def test_no_route_gives_an_agent_what_is_hidden_from_it(kim, other_agent, how):
    ids = hide(how, kim, other_agent)
    assert all(word in export_json(kim.person()).decode().lower() for word in HIDDEN)
    assert list(walk(other_agent, ids)) == []


@pytest.mark.parametrize("how", ["paused", "only me", "observed"])
def test_nor_the_agent_that_heard_it(kim, other_agent, how):
    assert list(walk(kim, hide(how, kim, other_agent))) == []


def test_nor_a_note_that_another_agent_heard(kim, other_agent):
    kim.say("Took a borrowed sousaphone to the repair shop on Saturday.", conversation_id="none")
    assert list(walk(other_agent, [note.id for note in notes_of(kim.person())])) == []
    assert {route for _word, _method, route in walk(kim, [uuid4()])} >= {
        "/context",
        "/conversations",
        "/export",
        "/profile",
    }
