"""Real processes, on the kind of database that the tests run on."""

import json
import shutil
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import count
from threading import Event
from zipfile import ZipFile

import pytest

from tests.servers import ROOT, HttpApi, Server, wait_for

CROWD = """
from profiles.models import Profile
from profiles.models.details import Details

crowd = [Profile() for _ in range(3000)]
for profile in crowd:
    profile.begin(Details())
Profile.objects.bulk_create(crowd)
"""
OPEN_ALL = "from profiles.models import Profile; print(len([p.details for p in Profile.objects.all()]))"


def output(done):
    assert done.returncode == 0, done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    return done.stdout


def refusal(done):
    assert (done.returncode, "Traceback" in done.stderr) == (1, False), done.stderr
    return done.stderr


def masters(server):
    return {name for (name,) in server.sql("SELECT DISTINCT master_name FROM profiles_profile")}


@contextmanager
def newcomers(agent):
    """They keep arriving meanwhile. Gives the ids of those whose write was answered."""
    answered, stop = [], Event()

    def arrive():
        for number in count():
            agent.about(f"newcomer-{number}").note("User likes figs")
            answered.append(f"newcomer-{number}")
            if stop.wait(0.1):
                return

    with ThreadPoolExecutor() as pool:
        arriving = pool.submit(arrive)
        try:
            wait_for(lambda: answered or arriving.done())
            yield answered
        finally:
            stop.set()
    arriving.result()


def test_a_rotation_survives_a_kill_and_the_server_needs_no_restart(tmp_path):
    with Server(tmp_path) as server:
        kim = server.agent()
        kim.say("I keep bees")
        output(server.run("shell", "-c", CROWD))
        [old] = masters(server)
        with newcomers(kim) as answered:
            rotating = subprocess.Popen([*server.command, "rotate-key"], env=server.environment)
            wait_for(lambda: len(masters(server)) == 2)
            rotating.kill(), rotating.wait()
            assert old in masters(server)
            assert "bees" in kim.context("How do I harvest honey?")["prompt"]
            output(server.run("rotate-key", "--finish"))
        output(server.run("retire-key", old, "--yes"))
        keys = (server.home / "keys/master.key").read_text()
        assert masters(server) == {keys.partition(":")[0]}
        assert "bees" in kim.context("How do I harvest honey?")["prompt"]
        assert kim.about(answered[-1]).texts() == ["User likes figs"]
        assert int(output(server.run("shell", "-c", OPEN_ALL)).split()[-1]) == 3001 + len(answered)

        # This server cannot learn of a key that is given only to the command.
        assert "restarted" in refusal(server.run("rotate-key", PREFSITE_MASTER_KEY=f"new:{'A' * 43},{keys}"))
        assert len(masters(server)) == 1


def test_a_backup_made_while_serving_is_restored_without_what_was_taken_back_since(tmp_path):
    with Server(tmp_path) as server:
        kim = server.agent()
        lee, backup = kim.about("lee"), tmp_path / "monday.zip"
        bees, cello, _oslo = (kim.say(text)[0] for text in ("I keep bees", "I play the cello", "I live in Oslo"))
        lee.say("I keep goats")
        with newcomers(kim):
            told = output(server.run("backup", backup))
        name, _, secret = (server.home / "keys/master.key").read_text().strip().partition(":")
        assert (name in told, secret.encode() in backup.read_bytes()) == (True, False)
        kim.call("DELETE", f"/memories/{bees['id']}")
        kim.call("PATCH", f"/memories/{cello['id']}", {"status": "paused"})
        lee.call("DELETE")
        kim.say("I am learning Welsh")
        assert "Stop the server" in refusal(server.run("restore", backup, "--replace"))

    assert "--replace" in refusal(server.run("restore", backup))
    assert name in refusal(server.run("restore", backup, "--replace", PREFSITE_MASTER_KEY=f"{name}:{'A' * 43}"))
    damaged = bytearray(backup.read_bytes())
    damaged[len(damaged) // 2] ^= 1
    (tmp_path / "damaged.zip").write_bytes(damaged)
    assert "is damaged" in refusal(server.run("restore", tmp_path / "damaged.zip", "--replace"))
    assert server.sql("SELECT count(*) FROM profiles_removal") == [(1,)]

    output(server.run("rotate-key"))
    assert "replayed 3 entries" in output(server.run("restore", backup, "--replace"))
    with server:
        assert (kim.texts(), kim.say("I keep bees")) == (["I live in Oslo"], [])
        assert lee.request("POST", "/memories", {"text": "User rows"}).status_code == 409
        assert kim.about("newcomer-0").texts() == ["User likes figs"]
        assert kim.say("I am learning Welsh")[0]["change"] == "added"


def test_an_earlier_releases_backup_is_migrated_and_a_later_ones_refused(tmp_path):
    release = min((ROOT / "tests/releases").glob("*/keys.json")).parent
    keys, backup = json.loads((release / "keys.json").read_text()), tmp_path / "old.zip"
    (tmp_path / "new").mkdir()
    earlier, server = Server(tmp_path, DATABASE_URL=""), Server(tmp_path / "new")
    (earlier.home / "data").mkdir(parents=True)
    shutil.copy(release / "prefsite.sqlite3", earlier.home / "data")
    output(earlier.run("backup", backup))
    assert "exists already" in refusal(earlier.run("backup", backup))

    assert keys["master_key"].partition(":")[0] in refusal(server.run("restore", backup))
    server.environment["PREFSITE_MASTER_KEY"] = keys["master_key"]
    assert "--without-ledger" in refusal(server.run("restore", backup))
    assert "later release" in refusal(server.run("restore", of_a_later_release(backup), "--without-ledger"))
    output(server.run("restore", backup, "--without-ledger"))
    assert server.sql("SELECT count(*) FROM profiles_retraction") == [(0,)]
    with server:
        assert "bees" in HttpApi(server, keys["token"], "kim").context("How do I harvest honey?")["prompt"]


@pytest.mark.sqlite
def test_a_ruined_database_is_replaced(tmp_path):
    server = Server(tmp_path)
    output(server.run("add-agent", "Helpdesk"))
    output(server.run("backup", "monday.zip"))
    server.database.write_bytes(b"noise" * 5000)
    output(server.run("restore", "monday.zip", "--replace"))
    assert server.sql("SELECT name FROM profiles_agent") == [("Helpdesk",)]


def of_a_later_release(backup):
    later = backup.with_name("later.zip")
    with ZipFile(backup) as source, ZipFile(later, "w") as target:
        database = source.extract("database.sqlite3", backup.parent)
        with closing(sqlite3.connect(database)) as connection, connection:
            connection.execute("INSERT INTO django_migrations VALUES (NULL, 'profiles', '9999_later', '2099-01-01')")
        target.writestr("manifest.json", source.read("manifest.json"))
        target.write(database, "database.sqlite3")
    return later
