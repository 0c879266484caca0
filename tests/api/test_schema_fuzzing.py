"""Schemathesis against the running server: no 500, and no answer that breaks the schema."""

import os
import subprocess
import sys
from pathlib import Path

CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
)
# Real ids, so that calls get past the 404. Erasure is of someone else, or all that follows it would be a 409.
CONFIGURATION = """
[parameters]
"path.user" = "{user}"

[[operations]]
include-operation-id = "erase"
parameters = {{ "path.user" = "erased-{user}" }}

[[operations]]
include-operation-id = ["memories_retrieve", "memories_partial_update"]
parameters = {{ "path.id" = "{memory}" }}

[[operations]]
include-operation-id = "questions_answer_create"
parameters = {{ "path.id" = "{question}" }}

[[operations]]
include-operation-id = "feedback_create"
parameters = {{ "body.context_id" = "{context}" }}
"""


def test_no_request_breaks_the_server_or_the_schema(server, live, tmp_path):
    [memory] = live.say("I keep bees")
    context = live.context("What should I plant for my bees?")
    live.say("My name is Kim. I prefer dark mode. I live in Berlin. I'm vegan.", conversation_id="first")
    live.say("I moved to Lisbon.")
    ids = {"user": live.user, "memory": memory["id"], "context": context["id"], "question": context["question"]["id"]}
    (tmp_path / "schemathesis.toml").write_text(CONFIGURATION.format(**ids))
    run = subprocess.run(
        [
            *(Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/api/v1/schema"),
            *("--header", f"Authorization: Bearer {live.token}", "--checks", ",".join(CHECKS)),
            *("--seed", "1", "--max-examples", "15", "--generation-database", "none"),
            *("--suppress-health-check", "all", "--request-timeout", "120", "--no-color"),
        ],
        cwd=tmp_path,
        env={**os.environ, "no_proxy": "*"},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert live.request("POST", "/memories", {"text": "User plays chess"}).status_code == 201, "the person was erased"
