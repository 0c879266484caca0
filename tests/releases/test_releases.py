"""Each folder here was written by one release, about an invented person, under a test key. None may ever change."""

import json
import shutil
from pathlib import Path

import pytest

from tests.servers import HttpApi, Server

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/export.json"))
KEPT = ("text", "kind", "status", "section", "scenes", "sensitive", "metadata")
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def essence(memories):
    rows = (
        {name: each[name] for name in KEPT} | {"quotes": [quote["quote"] for quote in each["evidence"]]}
        for each in memories
    )
    return sorted(rows, key=lambda row: row["text"])


@each_release
def test_its_database_opens_whole(release, tmp_path):
    keys = read(release / "keys.json")
    server = Server(tmp_path, PREFSITE_MASTER_KEY=keys["master_key"], DATABASE_URL="")
    (server.home / "data").mkdir(parents=True)
    shutil.copy(release / "prefsite.sqlite3", server.home / "data")
    with server:
        kim = HttpApi(server, keys["token"], "kim")
        assert essence(kim.memories("all")) == essence(read(release / "export.json")["memories"])
        assert "bees" in kim.context("How do I harvest honey?")["prompt"]
        assert kim.call("GET", "/corrections/stats")["total"] == 1
        assert kim.say("I collect antique maps") == []


@each_release
def test_its_export_imports(release, kim):
    kim.call("POST", "/import", (release / "export.json").read_bytes())
    assert kim.texts("all") == sorted(each["text"] for each in read(release / "export.json")["memories"])
