import io
import json
from functools import partial
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from profiles.management.transfers import chunks_of
from profiles.transfer.backfilling import backfill

SAYINGS = {"ana": "I keep bees", "bo": "I live in Porto", "cy": "I like figs"}


def run(command, file, *arguments, agent="Helpdesk"):
    output = io.StringIO()
    call_command(command, str(file), "--agent", agent, *arguments, stdout=output)
    return output.getvalue()


@pytest.fixture
def history(tmp_path):
    lines = [
        {"user": user, "messages": [{"role": "user", "content": text}], "occurred_at": "2025-01-02"}
        for user, text in SAYINGS.items()
    ]
    (path := tmp_path / "history.jsonl").write_text("\n".join(map(json.dumps, lines)))
    return path


def test_a_file_is_imported(kim):
    assert "imported: 2" in run("import_file", Path(__file__).parent / "samples/mem0.json", "--user", "kim")
    assert kim.texts() == ["Likes oolong tea", "Lives in Tromsø"]


@pytest.mark.parametrize(("agent", "cause"), [("Helpdesk", "Cannot read"), ("Nobody", "no agent called Nobody")])
def test_what_is_missing_is_named(kim, tmp_path, agent, cause):
    with pytest.raises(CommandError, match=cause):
        run("import_file", tmp_path / "absent", "--user", "kim", agent=agent)


def test_all_of_mem0s_users_are_imported_at_once(kim, tmp_path):
    kim.about("cy").note("Rows")
    kim.about("cy").call("DELETE")
    memories = [{"memory": text, "user_id": user} for user, text in (SAYINGS | {"a/b": "I row", "": "I sail"}).items()]
    (path := tmp_path / "mem0.json").write_text(json.dumps({"results": memories, "next": "?page=2"}))
    output = run("import_file", path, "--all-users")
    assert [kim.about(user).texts() for user in ("ana", "bo")] == [["I keep bees"], ["I live in Porto"]]
    for line in ("imported: 2", "refused: 3", "results[2]: This person's memory was erased", "results[4]", "one page"):
        assert line in output
    assert "known: 2" in run("import_file", path, "--all-users")


def test_all_users_need_a_file_that_names_them(kim):
    with pytest.raises(CommandError, match="names no user ids"):
        run("import_file", Path(__file__).parent / "samples/profile.json", "--all-users")


def test_a_backfill_resumes_and_passes_over_the_erased(kim, history):
    def interrupt(done, total):
        assert (done, total) == (1, 3)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        backfill(kim.agent, partial(chunks_of, history), interrupt)
    kim.about("cy").call("DELETE")
    assert run("backfill", history) == "imported: 1\nconversations: 1\nnotes: 0\nknown: 1\nrefused: 1\n"
    for user in ("ana", "bo"):
        [memory] = kim.about(user).memories()
        assert [(each["quote"], each["said_at"][:10]) for each in memory["evidence"]] == [(SAYINGS[user], "2025-01-02")]


def test_a_broken_line_stops_a_backfill_before_it_starts(kim, history):
    history.write_text(history.read_text() + '\n{"messages": []}')
    with pytest.raises(CommandError, match="Line 4, user"):
        run("backfill", history)
    assert kim.about("ana").texts() == []


@pytest.mark.parametrize("user", ["", "a/b"])
def test_nothing_is_imported_under_an_id_that_no_route_could_reach(kim, user):
    with pytest.raises(CommandError, match="operator's id"):
        run("import_file", Path(__file__).parent / "samples/mem0.json", "--user", user)
