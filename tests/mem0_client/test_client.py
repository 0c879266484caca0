"""mem0's own client, unchanged, against the running server."""

import asyncio
from uuid import uuid4

import pytest

BOILER = "Took the boiler to the repair shop on Saturday."


@pytest.fixture
def user(live):
    return live.user


@pytest.fixture
def store(client, user):
    def store(text, **options):
        return client.add(text, **{"user_id": user, "infer": False} | options)["results"][0]["id"]

    return store


@pytest.fixture
def texts(client, user):
    def texts(filters=None, **options):
        found = client.get_all(filters={"user_id": user} | (filters or {}), **options)["results"]
        return sorted(each["memory"] for each in found)

    return texts


def test_a_conversation_is_added_and_found(client, user, live):
    messages = [
        {"role": "user", "content": "Hi! I'm allergic to peanuts. I play the cello."},
        {"role": "assistant", "content": "Noted. I live in Porto."},
    ]
    added = client.add(messages, user_id=user, run_id="r1", agent_id="chef", metadata={"channel": "web"})
    assert [each["event"] for each in added["results"]] == ["ADD", "ADD"]
    [best] = client.search("Which instrument?", filters={"user_id": user}, top_k=1)["results"]
    assert best.pop("score") > 0.2
    assert best == client.get(best["id"])
    assert (best["memory"], best["metadata"]) == ("I play the cello", {"channel": "web"})
    assert (best["user_id"], best["run_id"], best["agent_id"]) == (user, "r1", "chef")
    assert live.texts() == ["I play the cello", "I'm allergic to peanuts"]
    assert client.search("Which instrument?", filters={"user_id": user}, threshold=0.99)["results"] == []


def test_the_typed_options_and_the_async_client_work(mem0, server, live, user):
    options, whose = mem0.client.types, {"user_id": user}

    async def use():
        async with mem0.AsyncMemoryClient(api_key=live.token, host=server.url) as client:
            await client.add("I keep bees", options.AddMemoryOptions(filters=whose))
            found = await client.search("bees", options.SearchMemoryOptions(filters=whose, fields=["memory"]))
            await client.delete_all(options.DeleteAllMemoryOptions(filters=whose))
            return found["results"]

    [found] = asyncio.run(use())
    assert (found.keys(), found["memory"], live.texts()) == ({"id", "memory", "score"}, "I keep bees", [])


def test_without_inference_the_users_words_are_stored_whole(client, user, texts):
    messages = [{"role": "user", "content": "Order 17 went to the depot"}, {"role": "assistant", "content": "I see"}]
    client.add(messages, user_id=user, infer=False)
    assert texts() == ["Order 17 went to the depot"]


def test_in_a_group_the_user_is_the_speaker_of_that_name(client, user, texts):
    group = [(user, "I keep bees"), ("bruno", "I live in Porto")]
    client.add([{"role": "user", "name": name, "content": text} for name, text in group], user_id=user)
    assert texts() == ["I keep bees"]


def test_pages(client, user, store):
    ids = [store(f"Enjoys {hobby}") for hobby in ("chess", "pottery", "rowing")]
    pages = [client.get_all(filters={"user_id": user}, page=page, page_size=2) for page in (1, 2, 3)]
    assert [each["id"] for page in pages for each in page["results"]] == ids[::-1]
    assert [(page["count"], bool(page["next"]), bool(page["previous"])) for page in pages[:2]] == [
        (3, True, False),
        (3, False, True),
    ]


def test_filters(client, user, store, texts):
    chess, figs, oslo = "Enjoys chess", "Grows figs", "Has been to Oslo"
    store(chess, run_id="r1", metadata={"stars": 5, "tags": ["game"]}, timestamp=1_700_000_000)
    store(figs, run_id="r2", agent_id="chef", metadata={"stars": 2, "categories": ["garden"]})
    oslo_id = store(oslo, metadata={"stars": "many"})
    for filters, wanted in [
        ({"run_id": "r1"}, [chess]),
        ({"run_id": "*"}, [chess, figs]),
        ({"run_id": {"in": ["r2", "r3"]}}, [figs]),
        ({"agent_id": {"ne": "chef"}}, [chess, oslo]),
        ({"metadata": {"stars": 5}}, [chess]),
        ({"metadata": {"stars": {"gt": 1, "lte": 2}}}, [figs]),
        ({"metadata": {"tags": "game"}}, [chess]),
        ({"categories": {"contains": "garden"}}, [figs]),
        ({"created_at": {"lt": "2024-01-01"}}, [chess]),
        ({"memory_ids": [oslo_id]}, [oslo]),
        ({"OR": [{"keywords": "OSLO"}, {"AND": [{"run_id": "r2"}]}]}, [figs, oslo]),
        ({"NOT": [{"run_id": "r1"}, {"run_id": "r2"}]}, [oslo]),
    ]:
        assert texts(filters) == wanted, filters
    assert texts(start_date="2023-11-14", end_date="2023-11-14") == [chess]
    assert texts(categories=["garden"]) == [figs]
    found = client.search("games", filters={"AND": [{"user_id": user}, {"agent_id": "chef"}]})["results"]
    assert [each["memory"] for each in found] == [figs]


def test_a_run_id_that_looks_like_a_key_still_tells_runs_apart(client, user, store):
    first, second = "9f86d081884c7d659a2feaa0c55ad015", "60303ae22b998861bce3b28f33eec1be"
    store("Enjoys chess", run_id=first)
    store("Grows figs", run_id=second)
    [found] = client.get_all(filters={"user_id": user, "run_id": first})["results"]
    assert (found["memory"], found["run_id"]) == ("Enjoys chess", first)


@pytest.mark.parametrize("infer", [True, False])
def test_what_has_expired_is_shown_only_if_asked_for(client, store, texts, infer):
    memory_id = store("I keep bees", infer=infer, expiration_date="2020-01-31")
    assert (texts(), texts(show_expired=True)) == ([], ["I keep bees"])
    assert client.get(memory_id)["expiration_date"] == "2020-01-31"
    client.update(memory_id, expiration_date=None)
    assert texts() == ["I keep bees"]


def test_an_update_keeps_the_id_and_the_run_and_is_in_the_history(client, store):
    memory_id = store("Enjoys chess", run_id="r1", metadata={"old": 1})
    client.update(memory_id, text="Enjoys go")
    updated = client.update(memory_id, text="Enjoys shogi", metadata={"new": 2})
    assert (updated["id"], updated["run_id"], updated["metadata"]) == (memory_id, "r1", {"new": 2})
    assert [(each["event"], each["old_memory"], each["new_memory"]) for each in client.history(memory_id)] == [
        ("ADD", None, "Enjoys chess"),
        ("UPDATE", "Enjoys chess", "Enjoys go"),
        ("UPDATE", "Enjoys go", "Enjoys shogi"),
    ]


def test_a_newer_fact_replaces_an_older(client, user, texts):
    client.add("I live in Berlin", user_id=user)
    new, old = client.add("I live in Lisbon", user_id=user)["results"]
    assert (new["event"], old["event"], texts()) == ("ADD", "DELETE", ["I live in Lisbon"])
    assert client.history(new["id"])[-1]["old_memory"] == "I live in Berlin"


def test_what_is_deleted_is_gone_and_adding_it_again_says_why_not(mem0, client, user, store):
    client.delete(memory_id := store("I keep bees"), delete_linked=True)
    for missing in (memory_id, "m1"):
        with pytest.raises(mem0.exceptions.MemoryNotFoundError):
            client.get(missing)
    with pytest.raises(mem0.exceptions.ValidationError, match="were deleted"):
        store("I keep bees")
    assert [each["reason"] for each in client.add("I keep bees", user_id=user)["refused"]] == ["deleted"]


def test_delete_all_takes_one_persons_memories_and_notes(client, user, live, store):
    client.add(f"I keep bees. {BOILER}", user_id=user)
    others = store("Enjoys chess", user_id=uuid4().hex)
    assert live.notes()
    client.delete_all(user_id=user)
    assert (live.texts("all"), live.notes(), client.get(others)["memory"]) == ([], [], "Enjoys chess")


def test_deleting_a_run_spares_what_another_run_said_too(client, user, live, store, texts):
    client.add("I keep bees", user_id=user, run_id="r1")
    client.add(f"I keep bees. I live in Ghent. {BOILER}", user_id=user, run_id="r2")
    store("Enjoys chess", run_id="r2")
    store("Grows figs", agent_id="chef")
    assert texts({"run_id": "r1"}) == ["I keep bees"]
    client.delete_all(user_id=user, run_id="r2")
    assert (texts(), texts({"run_id": "r2"}), live.notes()) == (["Grows figs", "I keep bees"], [], [])
    client.delete_all(user_id=user, agent_id="chef")
    assert texts() == ["I keep bees"]


def test_a_batch_spans_people_and_one_wrong_id_changes_nothing(mem0, client, store, texts):
    named = [{"memory_id": store("Enjoys chess")}, {"memory_id": store("Grows figs", user_id=uuid4().hex)}]
    for batch in (client.batch_update, client.batch_delete):
        with pytest.raises(mem0.exceptions.MemoryNotFoundError):
            batch([each | {"text": "Enjoys go"} for each in (*named, {"memory_id": str(uuid4())})])
    assert texts() == ["Enjoys chess"]
    client.batch_update([named[0] | {"text": "Enjoys go"}, named[1] | {"metadata": {"ripe": True}}])
    assert (texts(), client.get(named[1]["memory_id"])["metadata"]) == (["Enjoys go"], {"ripe": True})
    client.batch_delete(named)
    assert texts() == []
    with pytest.raises(mem0.exceptions.MemoryNotFoundError):
        client.get(named[1]["memory_id"])


def test_users_are_listed_and_erased(client, user, store, texts):
    store("Enjoys chess")
    assert user in [each["name"] for each in client.users()["results"]]
    client.delete_users(user_id=user)
    assert user not in [each["name"] for each in client.users()["results"]]
    assert texts() == []


def test_what_is_not_supported_is_a_400_that_names_it(mem0, client, user, store, texts):
    memory_id, whose = store("Enjoys chess"), {"user_id": user}
    for cause, call in [
        ("custom_instructions", lambda: client.add("I keep bees", user_id=user, custom_instructions="Be brief")),
        ("one user_id", lambda: client.add("I am a travel bot", agent_id="bot")),
        ("twice", lambda: client.add("I keep bees", user_id=user, filters={"user_id": "ada"})),
        ("NUL", lambda: client.add("I keep bees", user_id=f"{user}\0")),
        ("1900", lambda: client.add("I keep bees", user_id=user, timestamp=10**30)),
        ("a user's messages", lambda: store([{"role": "assistant", "content": "I love puns"}])),
        ("rerank", lambda: client.search("chess", filters=whose, rerank=True)),
        ("one user_id", lambda: client.search("chess", filters={"user_id": {"in": [user, "ada"]}})),
        ("colour", lambda: client.get_all(filters=whose | {"colour": "red"})),
        ("like", lambda: client.get_all(filters=whose | {"run_id": {"like": "r%"}})),
        ("list of filters", lambda: client.get_all(filters=whose | {"OR": [7]})),
        ("format", lambda: client.get_all(filters=whose | {"created_at": {"gt": "last week"}})),
        ("immutable", lambda: client.update(memory_id, immutable=True)),
        ("one user_id", client.delete_all),
        ("one user_id", lambda: client.delete_all(user_id="*")),
        ("blank", lambda: client.delete_all(user_id=user, run_id="")),
        ("session_id", lambda: client.delete_all(user_id=user, session_id="r1")),
        ("dict", lambda: client.delete_all(user_id=user, filters="{{")),
        ("this call", lambda: client.delete_users(run_id="r1")),
        ("this call", lambda: client.get_summary(whose)),
        ("this call", lambda: client.get_profile(user)),
        ("this call", client.project.get),
    ]:
        with pytest.raises(mem0.exceptions.ValidationError, match=cause) as refusal:
            call()
        assert refusal.value.debug_info["status_code"] == 400
    assert texts() == ["Enjoys chess"]


def test_a_wrong_token_is_named_at_the_start(mem0, server):
    with pytest.raises(ValueError, match="token is unknown"):
        mem0.MemoryClient(api_key="wrong", host=server.url)
