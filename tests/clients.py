"""An agent's side of the API, in this process or over HTTP."""

import json
from functools import partial
from urllib.parse import quote

from django.http import HttpResponse
from django.test import Client

from profiles.access.agents import add_agent
from profiles.access.links import portal_token, spend_portal_token
from profiles.access.reach import as_agent, as_person, as_system


class Api:
    """One agent's calls about one person."""

    def __init__(self, token, user):
        self.token, self.user = token, user
        self.root = f"/api/v1/users/{quote(user, safe='')}"

    def request(self, method, route="", body=None, **headers):
        content = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body)
        headers = {"Authorization": f"Bearer {self.token}"} | headers
        response = Client().generic(method, self.root + route, content, "application/json", headers=headers)
        if response.streaming:  # read whole, as a client over HTTP would
            response = HttpResponse(response.getvalue(), status=response.status_code, headers=response.headers)
            response.json = partial(json.loads, response.content)
        return response

    def call(self, method, route="", body=None):
        response = self.request(method, route, body)
        assert response.status_code < 300, response.content
        return response.json() if response.content else None

    def say(self, text, role="user", **fields):
        return self.call("POST", "/conversations", {"messages": [{"role": role, "content": text}], **fields})[
            "memories"
        ]

    def chat(self, *turns, **fields):
        """The person and the assistant take turns."""
        messages = [{"role": ("user", "assistant")[at % 2], "content": text} for at, text in enumerate(turns)]
        return self.call("POST", "/conversations", {"messages": messages, **fields})

    def notes(self):
        return [note["text"] for note in self.call("GET", "/export")["notes"]]

    def note(self, text, **fields):
        return self.call("POST", "/memories", {"text": text, **fields})

    def context(self, query, **fields):
        return self.call("POST", "/context", {"query": query, **fields})

    def memories(self, status="active"):
        return self.call("GET", f"/memories?status={status}")["results"]

    def texts(self, status="active"):
        return sorted(memory["text"] for memory in self.memories(status))

    def exported(self):
        return json.dumps(self.call("GET", "/export"), ensure_ascii=False)


class AgentApi(Api):
    """The same, for a new agent in the test database."""

    def __init__(self, name="Helpdesk", user="kim", *, portal=True, agent=None):
        self.agent, token = agent or add_agent(name=name, portal=portal)
        super().__init__(token, user)

    def about(self, user):
        return AgentApi(user=user, agent=(self.agent, self.token))

    @property
    def access(self):
        return as_agent(self.agent, self.user)

    def account(self):
        return spend_portal_token(portal_token(as_system(self.access.enrolled().profile)))

    def person(self):
        """The person's own access, as their pages have it."""
        return as_person(self.account())
