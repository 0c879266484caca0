"""An OpenID Connect provider on loopback, which signs in whoever `claims` says."""

import base64
import hashlib
import json
import secrets
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt

CLIENT_ID, SECRET = "prefsite", "an-invented-secret-of-enough-length"


class Provider(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.claims = {"sub": "1001", "preferred_username": "grace", "email": "grace@example.com"}
        self.audience, self.challenges = CLIENT_ID, {}
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address, site = urlsplit(self.path), self.server.url
        if address.path == "/authorize":
            asked, code = dict(parse_qsl(address.query)), secrets.token_hex()
            self.server.challenges[code] = asked["code_challenge"]
            back = f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"
            self.answer(302, {}, Location=back)
        elif address.path == "/userinfo":
            self.answer(200, self.server.claims)
        else:
            endpoints = {"authorization_endpoint": "authorize", "token_endpoint": "token", "jwks_uri": "keys"}
            endpoints["userinfo_endpoint"] = "userinfo"
            self.answer(200, {"issuer": site} | {name: f"{site}/{path}" for name, path in endpoints.items()})

    def do_POST(self):
        sent = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        proof = base64.urlsafe_b64encode(hashlib.sha256(sent["code_verifier"].encode()).digest()).decode().rstrip("=")
        if sent["client_secret"] != SECRET or self.server.challenges.pop(sent["code"], None) != proof:
            return self.answer(400, {"error": "invalid_grant"})
        claims = self.server.claims | {"iss": self.server.url, "aud": self.server.audience, "exp": time.time() + 600}
        return self.answer(200, {"access_token": "invented", "id_token": jwt.encode(claims, SECRET)})

    def answer(self, status, body, **headers):
        self.send_response(status)
        for name, value in (headers | {"Content-Type": "application/json"}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *args):
        pass
