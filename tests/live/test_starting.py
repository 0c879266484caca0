import stat
from urllib.parse import urlsplit

import pytest

from tests.servers import Server


def test_a_restart_needs_no_network_and_loses_nothing(tmp_path, server):
    with Server(tmp_path, HF_HUB_OFFLINE="1") as first:
        kim = first.agent()
        kim.say("I keep bees")
        assert {stat.S_IMODE(path.stat().st_mode) for path in (first.home / "keys").iterdir()} == {0o600}
    with first:
        assert kim.texts() == ["I keep bees"]


@pytest.fixture
def stopped(tmp_path):
    server = Server(tmp_path)
    server.agent()
    return server


def refusal(done):
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


def test_a_missing_master_key_stops_the_start_and_no_new_one_is_made(stopped):
    key = stopped.home / "keys/master.key"
    moved = key.rename(stopped.folder / "kept.key")
    assert "master key is missing" in refusal(stopped.run("serve"))
    assert not key.exists()
    assert stopped.run("add-agent", "Shop", PREFSITE_MASTER_KEY_FILE=str(moved)).returncode == 0


def test_a_wrong_master_key_stops_the_start(stopped):
    name = (stopped.home / "keys/master.key").read_text().partition(":")[0]
    assert "not the one that sealed" in refusal(stopped.run("serve", PREFSITE_MASTER_KEY=f"{name}:{'A' * 43}="))
    assert "32 bytes in base64" in refusal(stopped.run("serve", PREFSITE_MASTER_KEY="hunter2"))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PREFSITE_RATE_LIMIT", "fast"),
        ("PREFSITE_TUNING", '{"nonsense": 1}'),
        ("PREFSITE_URL", "example.com"),
        ("PREFSITE_EXTRACTORS", "no.such"),
        ("PREFSITE_LOG_FORMAT", "xml"),
    ],
)
def test_a_bad_setting_stops_the_start_and_is_named(tmp_path, name, value):
    assert name in refusal(Server(tmp_path).run("serve", **{name: value}))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://kim:hunter2@localhost/prefsite"),
        ("DATABASE_URL", "postgres://kim:hunter2/@localhost/prefsite"),
        ("REDIS_URL", "redis://:hunter2/@localhost"),
    ],
)
def test_a_bad_address_is_named_without_its_password(tmp_path, name, value):
    message = refusal(Server(tmp_path).run("serve", **{name: value}))
    assert f"{name} must be" in message
    assert "hunter2" not in message


def test_a_database_that_cannot_be_reached_is_explained(tmp_path):
    no_socket = f"postgres:///prefsite?host={tmp_path}"
    assert "Cannot reach the database" in refusal(Server(tmp_path, DATABASE_URL=no_socket).run("serve"))


def test_redis_without_postgresql_is_refused(tmp_path):
    server = Server(tmp_path, DATABASE_URL="", REDIS_URL="redis://redis.invalid")
    assert "REDIS_URL needs DATABASE_URL" in refusal(server.run("serve"))


@pytest.mark.parametrize("command", ["worker", "beat"])
def test_a_worker_or_a_beat_without_redis_is_refused(tmp_path, command):
    assert "needs REDIS_URL" in refusal(Server(tmp_path).run(command))


def test_a_port_in_use_is_explained(tmp_path, server):
    assert "another --port" in refusal(Server(tmp_path).run("serve", "--port", str(urlsplit(server.url).port)))
