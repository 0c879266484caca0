"""A chat in the terminal that knows the person, on any OpenAI-compatible endpoint. Ctrl-D ends it.

PREFSITE_URL=… PREFSITE_TOKEN=… OPENAI_BASE_URL=… OPENAI_API_KEY=… python examples/personalised_agent.py kim MODEL
"""

import sys
from typing import Any
from uuid import uuid4

from openai import OpenAI

from prefsite_client import ChatMemory
from prefsite_client.openai import with_memory

SYSTEM: Any = {"role": "system", "content": "You are a helpful assistant."}
WINDOW = 10


def main(user: str, model: str) -> None:
    llm = with_memory(OpenAI(), ChatMemory(user, conversation_id=uuid4().hex, include_profile=True))
    messages: list[Any] = []
    for line in filter(None, map(str.strip, sys.stdin)):
        messages.append({"role": "user", "content": line})
        # What has left the window was learnt when it was said, and is recalled when it matters.
        reply = llm.chat.completions.create(model=model, messages=[SYSTEM, *messages[-WINDOW:]])
        messages.append({"role": "assistant", "content": reply.choices[0].message.content})
        print(messages[-1]["content"])


if __name__ == "__main__":
    main(*sys.argv[1:])
