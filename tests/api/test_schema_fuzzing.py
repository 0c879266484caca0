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
# Most calls are about one person who has memories. Erasure gets made-up ids, or all that follows would be a 409.
CONFIGURATION = """
[[operations]]
exclude-tag = "people"
parameters = {{ "path.user" = "{user}" }}
"""


def test_no_request_breaks_the_server_or_the_schema(server, live, tmp_path):
    live.say("My name is Kim. I prefer dark mode. I live in Berlin. I'm vegan.", conversation_id="first")
    live.say("I moved to Lisbon.")
    live.call("POST", "/memories", {"when": {"min_turns": 0}, "then": {"instruction": "Be brief"}})
    (tmp_path / "schemathesis.toml").write_text(CONFIGURATION.format(user=live.user))
    run = subprocess.run(
        [
            *(Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/api/v1/schema"),
            *("--header", f"Authorization: Bearer {live.token}", "--checks", ",".join(CHECKS)),
            *("--seed", "1", "--max-examples", "15", "--generation-database", "none"),
            *("--suppress-health-check", "all", "--no-color"),
        ],
        cwd=tmp_path,
        env={**os.environ, "no_proxy": "*"},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
