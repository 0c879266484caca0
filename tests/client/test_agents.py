import pytest
from agents import Agent, OpenAIResponsesModel, Runner, SQLiteSession, function_tool, set_tracing_disabled
from openai import AsyncOpenAI

from prefsite_client import ChatMemory
from prefsite_client.agents import MemoryHooks

DINNER = "What should I cook tonight?"


@function_tool
def pantry():
    """What is at home."""
    return "I keep bees."


@pytest.fixture
def agent(model):
    set_tracing_disabled(True)
    return Agent("Helpdesk", instructions="Be kind.", tools=[pantry], model=OpenAIResponsesModel("mock", AsyncOpenAI()))


@pytest.fixture(params=["whole", "streamed"])
def ask(request, runner):
    async def ask(agent, text, person, session=None, **config):
        memory = MemoryHooks(person)
        options = {"hooks": memory, "run_config": memory.run_config(**config), "session": session}
        if request.param == "whole":
            return (await Runner.run(agent, text, **options)).final_output
        result = Runner.run_streamed(agent, text, **options)
        async for _event in result.stream_events():
            pass
        return result.final_output

    return lambda *args, **options: runner.run(ask(*args, **options))


def test_one_run_teaches_the_next(person, model, agent, ask):
    model.calls_tool("pantry").replies("Noted.").replies("Try lentils.")
    assert [ask(agent, text, person.user) for text in ("I'm vegan.", DINNER)] == ["Noted.", "Try lentils."]
    assert "vegan" not in model.system_prompts[0]
    assert model.system_prompts[-1].startswith("Be kind.\n\n<user_preferences>")
    assert "vegan" in model.system_prompts[-1]
    assert [(each["text"], len(each["evidence"])) for each in person.memories()] == [("I'm vegan", 1)]


def test_a_short_answer_is_read_by_the_question_in_the_session(person, model, agent, ask):
    model.replies("Do you have any drug allergies?").replies("Noted.")
    memory, session = ChatMemory(person.user, conversation_id="c"), SQLiteSession("c")
    for text in ("I have a sore throat", "penicillin"):
        ask(agent, text, memory, session)
    session.close()
    assert any("allergies" in text and "penicillin" in text for text in person.texts())


@pytest.mark.parametrize("nested", [False, True])
def test_the_memory_follows_a_handoff(person, model, agent, ask, nested):
    person.say("I'm vegan.")
    model.calls_tool("transfer_to_cook").replies("Try lentils.")
    agent.handoffs = [agent.clone(name="cook", instructions="Cook.")]
    ask(agent, f"I live in Lisbon. {DINNER}", person.user, nest_handoff_history=nested)
    assert model.system_prompts[-1].startswith("Cook.")
    assert "vegan" in model.system_prompts[-1]
    assert person.texts() == ["I live in Lisbon", "I'm vegan"]


def test_the_run_goes_on_when_prefsite_is_down(down, model, agent, ask):
    model.replies("Try lentils.")
    assert ask(agent, DINNER, "kim") == "Try lentils."
