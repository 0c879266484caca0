"""One invented chat, as each API and framework holds it."""

import pytest
from langchain_core.load import dumpd
from langchain_core.messages import AIMessage, AIMessageChunk, HumanMessage, ToolMessage, messages_to_dict

from profiles.api.messages import history

OPENING, QUESTION, ANSWER = "Help me fill in the clinic's form", "Any drug allergies?", "penicillin"
ASIDE = "I live in Porto"
LANGCHAIN = [
    HumanMessage([OPENING, {"type": "text-plain", "text": ASIDE, "mime_type": "text/plain"}]),
    AIMessage("", tool_calls=[{"id": "1", "name": "form", "args": {}}]),
    ToolMessage(ASIDE, tool_call_id="1", name="form"),
    AIMessageChunk(QUESTION),
    HumanMessage(ANSWER),
]
FORMS = {
    "chat": [
        {"role": "user", "content": OPENING},
        {"role": "assistant", "content": None, "tool_calls": [{"id": "1", "type": "function"}]},
        {"role": "tool", "tool_call_id": "1", "content": {"form": ASIDE}},
        {"role": "assistant", "content": QUESTION},
        {"role": "user", "content": ANSWER},
    ],
    "responses": [
        {"role": "user", "content": [{"type": "input_text", "text": OPENING}, {"type": "input_image"}]},
        {"type": "reasoning", "summary": [], "content": [{"type": "reasoning_text", "text": ASIDE}]},
        {"type": "function_call", "call_id": "1", "name": "form", "arguments": "{}"},
        {"type": "function_call_output", "call_id": "1", "output": ASIDE},
        {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": QUESTION}]},
        {"role": "user", "content": ANSWER},
    ],
    "anthropic": [
        {"role": "user", "content": OPENING},
        {"role": "assistant", "content": [{"type": "thinking", "thinking": ASIDE}, {"type": "tool_use", "id": "1"}]},
        {"role": "user", "content": [{"type": "tool_result", "content": [{"type": "text", "text": ASIDE}]}]},
        {"role": "assistant", "content": [{"type": "text", "text": QUESTION}]},
        {"role": "user", "content": [{"type": "tool_result", "content": ASIDE}, {"type": "text", "text": ANSWER}]},
    ],
    "gemini": [
        {"parts": [{"text": OPENING, "function_response": None}]},
        {"role": "model", "parts": [{"text": ASIDE, "thought": True}, {"text": None, "functionCall": {"name": "f"}}]},
        {"role": "user", "parts": [{"functionResponse": {"name": "f", "response": {"text": ASIDE}}}]},
        {"role": "model", "parts": [{"text": QUESTION}]},
        {"role": "user", "parts": [ANSWER]},
    ],
    "bedrock": [
        {"role": "user", "content": [{"text": OPENING}, {"cachePoint": {"type": "default"}}]},
        {"role": "assistant", "content": [{"toolUse": {"toolUseId": "1", "name": "form", "input": {}}}]},
        {"role": "user", "content": [{"toolResult": {"toolUseId": "1", "content": [{"text": ASIDE}]}}]},
        {"role": "assistant", "content": [{"text": QUESTION}]},
        {"role": "user", "content": [{"guardContent": {"text": {"text": ANSWER}}}]},
    ],
    "langchain model_dump": [message.model_dump() for message in LANGCHAIN],
    "langchain messages_to_dict": messages_to_dict(LANGCHAIN),
    "langchain dumpd": dumpd(LANGCHAIN),
    "langchain pairs": [["human", OPENING], ["ai", QUESTION], ["human", ANSWER]],
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_is_the_same_chat(form):
    read = history().run_validation(FORMS[form])
    spoken = [(each.role, each.text) for each in read if each.text or each.role == "user"]
    assert spoken == [("user", OPENING), ("assistant", QUESTION), ("user", ANSWER)]


@pytest.mark.parametrize("form", FORMS)
def test_each_form_is_learnt_from_and_asks_for_context(kim, form):
    [allergy] = kim.call("POST", "/conversations", {"messages": FORMS[form]})["memories"]
    assert allergy["text"] == f"{QUESTION} — {ANSWER}"
    assert kim.request("POST", "/context", {"messages": FORMS[form]}).status_code == 200
