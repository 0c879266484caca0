"""A client whose id is the address of a document about it. The only server here is the tests' own, on loopback."""

import json
import ssl
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.test import Client

from tests.mcp.apps import CALLBACK, App
from tests.test_redis_tls import write_certificate


class Document(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.paths.append(self.path)
        self.send_response(302 if self.path == "/moved" else 200)
        self.send_header("Location", "/client.json")
        self.end_headers()
        about = {"client_id": f"https://{self.headers['Host']}{self.path}", "client_name": "Chatter"}
        about |= {"redirect_uris": [CALLBACK], "grant_types": ["authorization_code", "refresh_token"]}
        self.wfile.write(json.dumps(about).encode())


class Publisher(HTTPServer):
    def __init__(self, certificate):
        super().__init__(("127.0.0.1", 0), Document)
        self.connections, self.paths, self.tls = 0, [], ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.tls.load_cert_chain(certificate)

    def get_request(self):
        connection, address = super().get_request()
        self.connections += 1
        return self.tls.wrap_socket(connection, server_side=True), address

    def address(self, host="localhost", path="/client.json"):
        return f"https://{host}:{self.server_port}{path}"


@pytest.fixture
def publisher(tmp_path, monkeypatch):
    write_certificate(certificate := tmp_path / "server.pem")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(certificate))
    monkeypatch.setenv("no_proxy", "*")
    with Publisher(certificate) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def public_publisher(publisher, monkeypatch):
    """As if it were on the open internet, which no test reaches."""
    monkeypatch.setattr("profiles.web.oauth.adapter.is_public", lambda url: True)
    return publisher


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1", "127.1", "2130706433", "[::ffff:127.0.0.1]"])
def test_a_private_address_is_not_even_connected_to(signed_in, publisher, host):
    assert App(signed_in, publisher.address(host)).ask().status_code == 400
    assert publisher.connections == 0


def test_a_public_document_stands_in_for_registration(signed_in, public_publisher):
    app = App(signed_in, public_publisher.address()).connect()
    assert (app.agent().name, app.refresh().status_code) == ("Chatter (chat.example)", 200)
    assert public_publisher.paths == ["/client.json"]


def test_a_stranger_causes_no_fetch(db, public_publisher):
    app = App(Client(), public_publisher.address())
    assert "Sign in first" in app.ask(prompt="none").text
    assert app.call("token", grant_type="refresh_token", refresh_token="x").json()["error"] == "invalid_client"
    assert public_publisher.connections == 0


def test_no_redirect_is_followed(signed_in, public_publisher):
    assert App(signed_in, public_publisher.address(path="/moved")).ask().status_code == 400
    assert public_publisher.paths == ["/moved"]


def test_a_server_without_the_names_certificate_is_sent_no_request(signed_in, public_publisher):
    """Which is all that a name can gain by leading to a private address once it has been checked."""
    assert App(signed_in, public_publisher.address("127.0.0.1")).ask().status_code == 400
    assert (public_publisher.connections, public_publisher.paths) == (1, [])
