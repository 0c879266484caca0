"""What the running server leaves on disk and in its log."""

import sqlite3
import uuid
from contextlib import closing

import pytest

from tests.servers import wait_for


@pytest.fixture
def database(server):
    with closing(sqlite3.connect(server.home / "data/prefsite.sqlite3", isolation_level=None)) as connection:
        yield connection


def ciphertexts(database, memory):
    """Read whole, and looked for in pieces, since SQLite splits a long value over pages."""
    row = uuid.UUID(memory["id"]).hex
    values = [
        *database.execute("SELECT sealed, vectors FROM profiles_memory WHERE id = ?", [row]).fetchone(),
        *database.execute("SELECT sealed FROM profiles_evidence WHERE memory_id = ?", [row]).fetchone(),
    ]
    return [value[start : start + 24] for value in values for start in range(0, len(value) - 24, 200)]


def on_disk(server, pieces):
    stored = server.stored_bytes()
    return [piece for piece in pieces if piece in stored]


def test_no_file_and_no_log_line_holds_what_was_said(server, live):
    person = live.about("zephyrine@example.com")
    person.say("My cat is called Quillon. 我在青禾书店上班。", scene="marzipan", conversation_id="tamarind")
    person.note("User keeps axolotls", metadata={"wombat": "narwhal"})
    person.context("What should I feed a tortoise?", scene="marzipan")
    person.request("POST", "/memories", {"text": "pangolin", "confidence": 7})
    person.request("GET", "/preferences/capybara/quokka")
    person.request("GET", "/no/such/ocelot")
    link = person.call("POST", "/portal-link", {"return_url": "https://chamois.example.com/"})["url"]
    person.http.get(link)
    job = person.call("POST", "/conversations", {"messages": [{"role": "user", "content": "Thanks, iguana. " * 201}]})[
        "job"
    ]
    wait_for(lambda: person.call("GET", f"/jobs/{job['id']}")["status"] == "finished")
    assert len(person.texts()) == 3

    # None is so short that it could stand by chance in a ciphertext.
    words = "zephyrine Quillon 青禾书店 marzipan tamarind axolotl wombat narwhal tortoise pangolin capybara ocelot"
    words += " chamois iguana"
    everything = server.stored_bytes() + server.log.read_bytes()
    assert b"POST conversations 201" in everything
    assert [word for word in (*words.split(), person.token, link[-40:]) if word.encode() in everything] == []


@pytest.mark.sqlite
def test_a_deleted_memorys_ciphertext_is_in_neither_the_database_nor_its_log(server, live, database):
    pieces = ciphertexts(database, live.say("I live in Oslo")[0])
    porto = live.say("I moved to Porto")[0]
    pieces += ciphertexts(database, porto)
    assert on_disk(server, pieces)
    live.call("DELETE", f"/memories/{porto['id']}")
    assert not on_disk(server, pieces)


@pytest.mark.sqlite
def test_an_erased_key_is_in_neither(server, live, database):
    [bees] = live.say("I keep bees")
    query = "SELECT wrapped_key FROM profiles_profile WHERE id = (SELECT profile_id FROM profiles_memory WHERE id = ?)"
    [key] = database.execute(query, [uuid.UUID(bees["id"]).hex]).fetchone()
    pieces = [key, *ciphertexts(database, bees)]
    assert on_disk(server, [key])
    live.call("DELETE")
    assert not on_disk(server, pieces)


@pytest.mark.sqlite
def test_a_reader_in_the_way_only_delays_that(server, live, database):
    [bees] = live.say("I keep bees")
    database.execute("BEGIN")
    pieces = ciphertexts(database, bees)
    live.call("DELETE", f"/memories/{bees['id']}")
    assert on_disk(server, pieces)
    database.execute("COMMIT")
    wait_for(lambda: not on_disk(server, pieces))
