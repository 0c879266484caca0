import copy
import inspect
import json
import re

import pytest
from openai import AsyncOpenAI, OpenAI

from prefsite_client import AsyncPrefsite, ChatMemory, Prefsite
from prefsite_client.openai import with_memory
from tests.servers import ROOT

DINNER = "What should I cook tonight?"
REPLY = ("Try ", "lentils.")


def user(text):
    return {"role": "user", "content": text}


def posted(proxy):
    return [json.loads(body)["messages"] for path, body in proxy.calls if path.endswith("/conversations")]


async def done(result):
    return await result if inspect.isawaitable(result) else result


async def events_of(stream):
    """Reads a stream of either client, or the manager of one."""
    if hasattr(stream := await done(stream), "__aenter__"):
        async with stream as events:
            return [event async for event in events]
    with stream as events:
        return list(events)


async def reply_to(llm, way, text):
    api, how = way.split()
    resource, request = (
        (llm.responses, {"input": text}) if api == "responses" else (llm.chat.completions, {"messages": [user(text)]})
    )
    if how in ("create", "parse"):
        result = await done(getattr(resource, how)(model="mock", **request))
        return result.output_text if api == "responses" else result.choices[0].message.content
    if how == "helper":
        events = await events_of(resource.stream(model="mock", **request))
    else:
        events = await events_of(resource.create(model="mock", stream=True, **request))
    if way == "chat stream":
        return "".join(event.choices[0].delta.content or "" for event in events)
    return "".join(event.delta for event in events if event.type.endswith(".delta"))


@pytest.mark.parametrize("kind", [OpenAI, AsyncOpenAI])
@pytest.mark.parametrize("api", ["chat", "responses"])
@pytest.mark.parametrize("how", ["create", "parse", "stream", "helper"])
def test_it_learns_after_one_reply_and_recalls_before_the_next(person, proxy, model, runner, kind, api, how):
    model.replies(*REPLY)
    llm = with_memory(kind(), person.user)
    replies = [runner.run(reply_to(llm, f"{api} {how}", text)) for text in ("I'm vegan.", DINNER)]
    assert replies == ["Try lentils."] * 2
    assert ["vegan" in prompt for prompt in model.system_prompts] == [False, True]
    assert posted(proxy) == [
        [user(text), {"role": "assistant", "content": "Try lentils."}] for text in ("I'm vegan.", DINNER)
    ]


def test_the_readmes_five_lines_give_an_assistant_a_memory(person, model, capsys):
    code = re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[1]
    model.replies(*REPLY)
    exec(code.replace('"kim"', repr(person.user)), {})
    assert len([*filter(None, code.splitlines())]) == 5
    assert "vegan" in model.system_prompts[1]
    assert "Try lentils." in capsys.readouterr().out


@pytest.mark.parametrize("kind", [OpenAI, AsyncOpenAI])
@pytest.mark.parametrize("way", ["chat create", "responses stream"])
def test_the_chat_goes_on_when_prefsite_is_down(down, model, runner, caplog, kind, way):
    model.replies(*REPLY)
    llm = with_memory(kind(), ChatMemory("kim", client=Prefsite(retries=0)))
    assert runner.run(reply_to(llm, way, "I'm vegan.")) == "Try lentils."
    assert [each.getMessage() for each in caplog.records if each.name == "prefsite_client"] == [
        f"Prefsite could not {action} (ConnectError). The chat goes on without it." for action in ("recall", "learn")
    ]


def test_it_goes_on_for_a_person_who_was_erased(person, model, runner, caplog):
    person.say("I'm vegan.")
    person.call("DELETE")
    model.replies(*REPLY)
    assert runner.run(reply_to(with_memory(OpenAI(), person.user), "chat create", "I keep bees.")) == "Try lentils."
    assert "could not learn (HTTP 409)" in caplog.text
    assert "bees" not in caplog.text


@pytest.mark.parametrize("system", ["Be kind.", [{"type": "text", "text": "Be kind."}]])
def test_the_callers_messages_are_kept_and_only_what_was_said_is_sent(person, proxy, model, system):
    person.say("I'm vegan.")
    picture = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}
    messages = [{"role": "system", "content": system}, user([{"type": "text", "text": DINNER}, picture])]
    before = copy.deepcopy(messages)
    model.replies(*REPLY)
    with_memory(OpenAI(), person.user).chat.completions.create(model="mock", messages=iter(messages))
    assert messages == before
    assert model.accepted[0]["messages"][1:] == before[1:]
    assert re.search("Be kind.*vegan", model.system_prompts[0], re.DOTALL)
    assert not any(b"kind" in body or b"AAAA" in body for _path, body in proxy.calls)


@pytest.mark.parametrize(("conversation_id", "posts"), [(None, 1), ("c", 2)])
def test_a_turn_counts_once_in_a_tool_loop(person, proxy, model, conversation_id, posts):
    model.calls_tool("pantry").replies(*REPLY)
    create = with_memory(OpenAI(), ChatMemory(person.user, conversation_id=conversation_id)).chat.completions.create
    messages = [user(f"I'm vegan. {DINNER}")]
    messages.append(create(model="mock", messages=messages).choices[0].message)
    create(model="mock", messages=[*messages, {"role": "tool", "tool_call_id": "call", "content": "I keep bees."}])
    assert [(each["text"], len(each["evidence"])) for each in person.memories()] == [("I'm vegan", 1)]
    assert len(posted(proxy)) == posts


def test_the_request_still_stands_when_the_provider_keeps_the_history(person, model):
    person.say("I'm vegan.")
    model.calls_tool("pantry").replies(*REPLY)
    create = with_memory(OpenAI(), person.user).responses.create
    first = create(model="mock", input=DINNER, instructions="Be kind.")
    result = {"type": "function_call_output", "call_id": first.output[0].call_id, "output": "lentils"}
    create(model="mock", input=[result], previous_response_id=first.id)
    assert ["vegan" in prompt for prompt in model.system_prompts] == [True, True]
    assert model.system_prompts[0].startswith("Be kind.")


def test_a_stream_that_is_closed_early_still_teaches(person, model):
    model.replies(*REPLY)
    with with_memory(OpenAI(), person.user).responses.create(model="mock", input="I'm vegan.", stream=True) as stream:
        next(stream)
        assert person.texts() == []
    assert person.texts() == ["I'm vegan"]


def test_a_copy_with_options_and_a_raw_response_have_the_memory_too(person, model):
    model.replies(*REPLY)
    llm = with_memory(OpenAI(), person.user).with_options(max_retries=7)
    raw = llm.chat.completions.with_raw_response.create(model="mock", messages=[user("I'm vegan.")])
    assert (raw.parse().choices[0].message.content, llm.max_retries) == ("Try lentils.", 7)
    assert person.texts() == ["I'm vegan"]


def test_one_persons_memory_reaches_neither_the_original_client_nor_another_persons(person, model, runner):
    person.say("I'm vegan.")
    model.replies(*REPLY)
    original = OpenAI()
    anothers = with_memory(with_memory(original, person.user), f"{person.user}-other")
    for llm in (original, anothers):
        runner.run(reply_to(llm, "chat create", f"I keep bees. {DINNER}"))
    assert model.system_prompts[0] == ""
    assert "vegan" not in model.system_prompts[1]
    assert person.texts() == ["I'm vegan"]


def test_an_async_client_serves_only_an_async_chat(person, model, runner):
    model.replies(*REPLY)
    memory = ChatMemory(person.user, client=AsyncPrefsite())
    runner.run(reply_to(with_memory(AsyncOpenAI(), memory), "chat create", "I'm vegan."))
    runner.run(memory.client.aclose())
    assert person.texts() == ["I'm vegan"]
    with pytest.raises(TypeError, match="not async"):
        memory.recall([user(DINNER)])


def test_a_history_past_the_servers_limit_still_teaches(person):
    ChatMemory(person.user).learn(
        [user("Hello"), *[{"role": "assistant", "content": "Hi."}] * 1200, user("I'm vegan.")]
    )
    assert person.texts() == ["I'm vegan"]
