import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import SummarizationMiddleware
from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.messages import AIMessage
from langgraph.checkpoint.memory import InMemorySaver

from prefsite_client.langgraph import MemoryMiddleware

DINNER = "What should I cook tonight?"


class Model(GenericFakeChatModel):
    heard: list = []

    def bind_tools(self, tools, **options):
        return self

    def _generate(self, messages, *args, **options):
        self.heard.append(messages)
        return super()._generate(messages, *args, **options)


def saying(*replies):
    return Model(messages=iter(replies))


def pantry():
    """What is at home."""
    return "I keep bees."


@pytest.fixture(params=["sync", "async"])
def ask(request, runner):
    def ask(agent, text, thread=None, **options):
        arguments = {"messages": [{"role": "user", "content": text}]}, {"configurable": {"thread_id": thread}}
        if request.param == "sync":
            return agent.invoke(*arguments, **options)["messages"]
        return runner.run(agent.ainvoke(*arguments, **options))["messages"]

    return ask


def test_what_one_thread_taught_is_recalled_in_another_and_stays_out_of_its_state(person, ask):
    model = saying(AIMessage("", tool_calls=[{"name": "pantry", "args": {}, "id": "call"}]), "Noted.", "Try lentils.")
    middleware = [MemoryMiddleware(person.user)]
    agent = create_agent(model, [pantry], system_prompt="Be kind.", middleware=middleware, checkpointer=InMemorySaver())
    ask(agent, "I'm vegan.", "first")
    state = ask(agent, DINNER, "second")
    assert model.heard[-1][0].text.startswith("Be kind.\n\n<user_preferences>")
    assert "vegan" in model.heard[-1][0].text
    assert [message.text for message in state] == [DINNER, "Try lentils."]
    assert person.texts() == ["I'm vegan"]
    person.call("DELETE", "/conversations/first")
    assert person.texts() == []


def test_one_agent_keeps_people_apart(person, ask):
    model = saying("Noted.", "Try steak.", "Try lentils.")
    agent = create_agent(model, middleware=[MemoryMiddleware(lambda runtime: runtime.context["user"])])
    for user, text in [(person.user, "I'm vegan."), (f"{person.user}-other", DINNER), (person.user, DINNER)]:
        ask(agent, text, context={"user": user})
    assert ["vegan" in messages[0].text for messages in model.heard[1:]] == [False, True]


def test_a_models_summary_is_not_taken_for_the_persons_words(person, ask):
    summaries = SummarizationMiddleware(saying("I keep bees."), trigger=("messages", 3), keep=("messages", 1))
    middleware = [summaries, MemoryMiddleware(person.user)]
    agent = create_agent(saying("Hello.", "Noted."), middleware=middleware, checkpointer=InMemorySaver())
    ask(agent, "Hi", "thread")
    assert "bees" in ask(agent, "I'm vegan.", "thread")[0].text
    assert person.texts() == ["I'm vegan"]


def test_the_agent_goes_on_when_prefsite_is_down(down, ask):
    agent = create_agent(saying("Try lentils."), middleware=[MemoryMiddleware("kim")])
    assert ask(agent, DINNER)[-1].text == "Try lentils."
