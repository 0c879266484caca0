"""Teach Prefsite one conversation, and ask what matters for the next reply. Needs only the standard library.

    PREFSITE_URL=http://localhost:8000 PREFSITE_TOKEN=… python examples/plain_http.py kim

What the person says here is invented.
"""

import json
import os
import sys
from typing import Any
from urllib.parse import quote
from urllib.request import Request, urlopen


def post(user: str, route: str, body: dict[str, Any]) -> Any:
    url = f"{os.environ['PREFSITE_URL']}/api/v1/users/{quote(user, safe='')}/{route}"
    headers = {"Authorization": f"Bearer {os.environ['PREFSITE_TOKEN']}", "Content-Type": "application/json"}
    with urlopen(Request(url, json.dumps(body).encode(), headers), timeout=30) as response:
        return json.load(response)


def main(user: str) -> None:
    messages = [{"role": "user", "content": "I'm vegan. What time is it in Tokyo?"}]
    for memory in post(user, "conversations", {"messages": messages})["memories"]:
        print(f"{memory['change']}: {memory['text']}")

    context = post(user, "context", {"query": "What should I cook for dinner?"})
    print(context["prompt"])

    post(user, "feedback", {"context_id": context["id"], "helpful": True})


if __name__ == "__main__":
    main(sys.argv[1])
