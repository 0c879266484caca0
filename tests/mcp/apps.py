"""An invented app's side of OAuth, in this process."""

from base64 import urlsafe_b64encode
from hashlib import sha256
from urllib.parse import parse_qsl, urlsplit

from django.test import Client

from profiles.access.connections import agent_with_access_token
from tests.web.forms import form_on

RESOURCE = "http://testserver/mcp"
CALLBACK = "https://chat.example/callback"
VERIFIER = "v" * 43
CHALLENGE = urlsafe_b64encode(sha256(VERIFIER.encode()).digest()).decode().rstrip("=")


def register(**metadata):
    metadata = {"client_name": "Chatter", "redirect_uris": [CALLBACK]} | metadata
    return Client().post("/oauth/register", metadata, "application/json")


def given(changes, usual):
    return {name: value for name, value in (usual | changes).items() if value is not None}


def authorization(client_id, /, **changes):
    usual = {"response_type": "code", "client_id": client_id, "redirect_uri": CALLBACK, "state": "s1"}
    return given(changes, usual | {"code_challenge": CHALLENGE, "code_challenge_method": "S256"})


def query_of(address):
    return dict(parse_qsl(urlsplit(address).query))


class App:
    def __init__(self, browser, client_id=None, **metadata):
        self.browser, self.client_id = browser, client_id or register(**metadata).json()["client_id"]

    def ask(self, **changes):
        return self.browser.get("/oauth/authorize", authorization(self.client_id, **{"resource": RESOURCE} | changes))

    def answer(self, action="grant", rights=("read", "write"), **changes):
        fields = form_on(self.ask(**changes), "/oauth/authorize")
        return self.browser.post("/oauth/authorize", fields | {"action": action, "rights": rights})

    def exchange(self, answer, **changes):
        usual = {"code": query_of(answer["Location"])["code"], "redirect_uri": CALLBACK, "code_verifier": VERIFIER}
        return self.call("token", grant_type="authorization_code", **given(changes, usual))

    def connect(self, **choices):
        self.tokens = self.exchange(self.answer(**choices)).json()
        return self

    def refresh(self):
        return self.call("token", grant_type="refresh_token", refresh_token=self.tokens["refresh_token"])

    def call(self, endpoint, **fields):
        return Client().post(f"/oauth/{endpoint}", {"client_id": self.client_id} | fields)

    def agent(self, resource=RESOURCE):
        """Whom the MCP server takes its token for."""
        return agent_with_access_token(self.tokens["access_token"], resource=resource)

    def is_shut_out(self):
        return self.agent() is None and self.refresh().json().get("error") == "invalid_grant"
