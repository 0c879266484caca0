import asyncio
import json
from uuid import uuid4

import pytest
from jsonschema import Draft202012Validator
from mcp import MCPError

from tests.mcp.clients import Mcp, personal

TOOLS = ["remember", "recall", "list_memories", "forget", "give_feedback", "record_event", "answer_question"]


@pytest.fixture
def agent(live):
    return Mcp(live)


@pytest.fixture(scope="module")
def own(server):
    return Mcp(personal(server, uuid4().hex))


def texts(answer):
    return [memory["text"] for memory in answer["memories"]]


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_clients_of_either_era_are_told_when_to_use_what_and_can_use_it(live, mode):
    async def talk():
        async with Mcp(live, mode).connected() as client:
            await client.call_tool("remember", {"user": live.user, "text": "User is vegan"})
            recalled = await client.call_tool("recall", {"user": live.user, "query": "What's for dinner?"})
            return client.instructions, recalled.structured_content

    instructions, recalled = asyncio.run(talk())
    assert all(f"`{name}`" in instructions for name in TOOLS)
    assert "User is vegan" in recalled["prompt"]


def test_only_an_operators_agent_is_asked_to_name_the_person(agent, own):
    for client, names_someone in ((agent, True), (own, False)):
        tools = client.ask("list_tools").tools
        assert [tool.name for tool in tools] == TOOLS
        for tool in tools:
            Draft202012Validator.check_schema(tool.input_schema)
            assert tool.description
            assert ("user" in tool.input_schema["properties"]) == names_someone
            assert ("user" in tool.input_schema.get("required", [])) == names_someone


def test_a_note_is_the_agents_word_and_a_verbatim_message_the_persons(agent, live):
    agent.call("remember", text="User plays the cello", scene="home")
    assert texts(agent.call("remember", text="I keep bees. What time is it?", verbatim=True)) == ["I keep bees"]
    assert {memory["text"]: (memory["source"], memory["scenes"]) for memory in live.memories()} == {
        "User plays the cello": ("agent", ["home"]),
        "I keep bees": ("user_input", []),
    }


def test_a_secret_is_not_kept(agent, live):
    agent.call("remember", text="User pays with the card 4111 1111 1111 1111")
    assert "4111 1111" not in live.exported()


def test_what_is_read_is_in_the_access_log(agent, live):
    [memory] = live.say("I'm vegan")
    agent.call("recall", query="What's for dinner?")
    assert texts(agent.call("list_memories")) == ["I'm vegan"]
    agent.ask("read_resource", f"prefsite://users/{live.user}/profile")
    log = live.call("GET", "/export")["access_log"]
    assert [entry["route"] for entry in log if memory["id"] in json.dumps(entry)][:3] == ["context", "read", "read"]


def test_a_list_filters_and_pages(agent, live):
    live.say("I prefer dark mode. I live in Lisbon.")
    assert texts(agent.call("list_memories", kind="preference")) == ["I prefer dark mode"]
    for number in range(99):
        live.call("PUT", f"/preferences/shop/size{number}", {"value": number})
    first = agent.call("list_memories")
    last = agent.call("list_memories", offset=first["next_offset"])
    assert (len(first["memories"]), len(last["memories"]), last["next_offset"]) == (100, 1, None)


def test_what_is_sensitive_goes_only_to_the_agent_that_heard_it(server, agent, live):
    server.agent("Clinic", live.user).say("I have diabetes")
    assert texts(agent.call("list_memories")) == []
    assert "diabetes" not in agent.call("recall", query="What should I eat, with my diabetes?")["prompt"]


def test_feedback_moves_a_memory(agent, live):
    [memory] = live.say("I'm vegan")
    context_id = agent.call("recall", query="What's for dinner?")["context_id"]
    [moved] = agent.call("give_feedback", context_id=context_id, helpful=False, memory_ids=[memory["id"]])["memories"]
    assert moved["confidence"] < memory["confidence"]


def test_an_event_is_recorded(agent, live):
    agent.call("record_event", type="correction", data={"original": "rowId = 1", "corrected": "row_id = 1"})
    assert live.call("GET", "/corrections/stats")["total"] == 1


def test_a_question_comes_with_recall_and_is_answered(agent, live):
    live.say("I keep bees")
    question = agent.call("recall", query="Tell me about Lisbon")["question"]
    agent.call("answer_question", question_id=question["id"], choice="short")
    assert live.call("GET", "/preferences/workflow/verbosity")["value"] == "minimal"


def test_an_agent_that_may_delete_forgets_for_good(agent, live):
    [memory] = live.say("I keep bees")
    assert agent.call("forget", memory_id=memory["id"]) == {"outcome": "deleted"}
    assert "bees" not in live.exported()


def test_a_personal_token_pauses_what_it_may_not_delete(own):
    [memory] = own.call("remember", text="User keeps bees")["memories"]
    assert own.api.texts() == ["User keeps bees"]
    assert own.call("forget", memory_id=memory["id"]) == {"outcome": "paused"}
    assert texts(own.call("list_memories")) == []


def test_each_kind_of_token_keeps_to_its_own_people(agent, own, live):
    [memory] = live.say("I keep bees")
    assert "only “me”" in own.refusal("list_memories", user=live.user)["detail"]
    assert "no such memory" in own.refusal("forget", memory_id=memory["id"])["detail"]
    assert "personal tokens" in agent.refusal("list_memories", user="me")["detail"]
    assert "required" in agent.ask("call_tool", "list_memories", {}).structured_content["user"][0]


def test_a_token_that_only_reads_writes_nothing(server):
    assert "“write”" in Mcp(personal(server, uuid4().hex, ["read"])).refusal("remember", text="x")["detail"]


def test_the_profile_is_a_resource(agent, own, live):
    live.about(f"{live.user} 明").say("My name is Kim")
    [template] = agent.ask("list_resource_templates").resource_templates
    [profile] = agent.ask("read_resource", template.uri_template.format(user=f"{live.user}%20%E6%98%8E")).contents
    assert json.loads(profile.text)["basic_info"]["name"] == "Kim"
    [resource] = own.ask("list_resources").resources
    assert json.loads(own.ask("read_resource", resource.uri).contents[0].text) == own.api.call("GET", "/profile")


@pytest.mark.parametrize(
    ("method", "name", "cause"),
    [
        ("call_tool", "erase", "The tools are"),
        ("read_resource", "prefsite://users/profile", "no such resource"),
        ("read_resource", "prefsite://users/%D5%C5%C8%FD/profile", "UTF-8"),
        ("read_resource", "prefsite://users/kim/profile", "only “me”"),
    ],
)
def test_what_is_not_there_is_a_protocol_error(own, method, name, cause):
    with pytest.RaisesGroup(pytest.RaisesExc(MCPError, match=cause), flatten_subgroups=True):
        own.ask(method, name)


@pytest.mark.parametrize(
    ("tool", "arguments", "field", "cause"),
    [
        ("remember", {}, "text", "required"),
        ("remember", {"text": "x" * 2001}, "text", "2000"),
        ("remember", {"text": "x", "user": "a/b"}, "user", "/"),
        ("remember", {"text": "x", "user": "x" * 256}, "user", "255"),
        ("recall", {"query": 7}, "query", "string"),
        ("forget", {"memory_id": "the bees"}, "memory_id", "UUID"),
        ("list_memories", {"section": "bees"}, "section", "interests"),
        ("record_event", {"type": "tool_usage", "data": {}}, "data", "tool"),
        ("record_event", {"type": "correction", "data": json.loads('{"a":' * 32 + "1" + "}" * 32)}, "data", "32"),
    ],
)
def test_bad_input_names_the_field_and_the_cause(agent, live, tool, arguments, field, cause):
    assert cause in agent.refusal(tool, **arguments)[field][0]
    assert live.texts("all") == []
