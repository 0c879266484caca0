"""A chat in the terminal that knows the person, on any OpenAI-compatible endpoint. Ctrl-D ends it.

PREFSITE_URL=… PREFSITE_TOKEN=… OPENAI_BASE_URL=… OPENAI_API_KEY=… python examples/personalised_agent.py kim MODEL
"""

import os
import sys
from typing import Any
from urllib.parse import quote
from uuid import uuid4

import httpx
from openai import OpenAI

ROLE = "You are a helpful assistant."
WINDOW = 10


def chat(memory: httpx.Client, model: str) -> None:
    llm, conversation_id = OpenAI(), uuid4().hex
    messages: list[Any] = []
    try:
        for line in filter(None, map(str.strip, sys.stdin)):
            messages.append({"role": "user", "content": line})
            query = {"messages": messages[-WINDOW:], "conversation_id": conversation_id, "include_profile": True}
            context = memory.post("context", json=query).raise_for_status().json()
            system: Any = {"role": "system", "content": f"{ROLE}\n\n{context['prompt']}"}
            reply = llm.chat.completions.create(model=model, messages=[system, *messages[-WINDOW:]])
            messages.append({"role": "assistant", "content": reply.choices[0].message.content})
            print(messages[-1]["content"])
    finally:
        # All of it, and not only the window, however the chat ended.
        conversation = {"messages": messages, "conversation_id": conversation_id}
        memory.post("conversations", json=conversation).raise_for_status()


def main(user: str, model: str) -> None:
    with httpx.Client(
        base_url=f"{os.environ['PREFSITE_URL']}/api/v1/users/{quote(user, safe='')}/",
        headers={"Authorization": f"Bearer {os.environ['PREFSITE_TOKEN']}"},
        timeout=30,
    ) as memory:
        chat(memory, model)


if __name__ == "__main__":
    main(*sys.argv[1:])
