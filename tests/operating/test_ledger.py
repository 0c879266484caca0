import subprocess
import sys
from contextlib import suppress
from uuid import UUID

from prefsite.operating.archive import Manifest
from prefsite.operating.ledger_entries import sequel_of
from profiles.memory.privacy.deleting import delete_all
from profiles.memory.writing.writer import writing
from profiles.models import Retraction
from profiles.upkeep import pick_up
from profiles.vault import ledger

APPEND = """
import sys
from django.conf import settings
from profiles.vault import ledger

settings.configure(PREFSITE_LEDGER=sys.argv[1])
for number in range(20):
    with ledger.lock():
        ledger.append([{"kind": sys.argv[2], "number": number, "filler": "x" * 20_000}])
"""


def kinds():
    return [entry and entry["kind"] for entry in ledger.read()]


def test_a_deletion_is_on_disk_once_answered_and_one_rolled_back_never_is(transactional_db, kim, ledger_folder):
    bees = kim.note("User keeps bees")["id"]
    with suppress(InterruptedError), writing(kim.access) as writer:
        delete_all(writer, [writer.find(UUID(bees))])
        raise InterruptedError
    pick_up()
    assert kinds() == []
    kim.call("DELETE", f"/memories/{bees}")
    assert ([entry["memories"] for entry in ledger.read()], Retraction.objects.count()) == ([[bees]], 0)


def test_an_entry_that_cannot_be_written_waits_in_the_database(transactional_db, kim, ledger_folder):
    in_the_way = ledger_folder / "9999-12.jsonl"
    in_the_way.mkdir()
    kim.call("DELETE")
    in_the_way.rmdir()
    assert kinds() == []
    pick_up()
    assert kinds() == ["erased"]


def test_a_torn_line_takes_no_other_with_it(ledger_folder):
    ledger.append([{"kind": "first"}, {"kind": "torn"}])
    [file] = ledger_folder.glob("*.jsonl")
    file.write_bytes(file.read_bytes()[:-5])
    assert kinds() == ["first", None]
    ledger.append([{"kind": "next"}])
    assert kinds() == ["first", None, "next"]


def test_several_processes_append_at_once(ledger_folder):
    writers = [subprocess.Popen([sys.executable, "-c", APPEND, ledger_folder, name]) for name in "abc"]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert sorted(kinds()) == sorted("abc" * 20)


def test_only_what_follows_the_backups_mark_is_replayed_whatever_the_clocks_said(ledger_folder):
    def switched_off(agent, at):
        return {"kind": "agent", "at": at, "agent": agent, "fields": {"is_active": False}}

    mark = {"kind": "backup", "at": "2030", "id": "marked"}
    ledger.append([switched_off("before", "2031"), mark, switched_off("after", "2029")])
    marked, unmarked = (sequel_of(Manifest(name, "2030", [])) for name in ("marked", "unmarked"))
    assert (marked.is_marked, list(marked.agents)) == (True, ["after"])
    assert (unmarked.is_marked, list(unmarked.agents)) == (False, ["before"])
