"""From SQLite to PostgreSQL, by the commands in docs/running.md."""

import json

from tests import databases
from tests.servers import HttpApi, Server

DUMP = "dumpdata --natural-foreign --exclude contenttypes --exclude auth.permission --format jsonl --output"
ADMIN = """
from django.contrib.auth.models import Permission
User.objects.create_user("ada", is_staff=True).user_permissions.add(Permission.objects.get(codename="view_agent"))
"""


def run(server, *arguments):
    done = server.run(*arguments)
    assert done.returncode == 0, done.stderr


def rows(dump):
    return sorted(json.dumps(json.loads(line), sort_keys=True) for line in dump.read_text("utf-8").splitlines())


def test_every_row_arrives_as_it_was_and_the_site_goes_on(tmp_path, postgresql):
    old = Server(tmp_path, DATABASE_URL="")
    run(old, "demo")
    run(old, "shell", "--command", ADMIN)
    with old:
        kim = old.agent()
        kim.say("I live in Oslo. 我对花生过敏。")
        kim.call("DELETE", f"/memories/{kim.say('I collect antique maps')[0]['id']}")
        memories = kim.memories("all")
    run(old, *DUMP.split(), "old.jsonl")

    new = Server(tmp_path, DATABASE_URL=databases.create(postgresql.url))
    run(new, "migrate")
    run(new, "loaddata", "old.jsonl")
    run(new, *DUMP.split(), "new.jsonl")
    assert rows(tmp_path / "new.jsonl") == rows(tmp_path / "old.jsonl")
    with new:
        kim = HttpApi(new, kim.token, "kim")
        assert kim.memories("all") == memories
        assert kim.say("I collect antique maps") == []
        kim.say("I moved to Porto")  # which takes the next id from a sequence
        assert kim.texts("replaced") == ["I live in Oslo"]
        assert new.sql("SELECT count(*) FROM cache") == [(0,)]
