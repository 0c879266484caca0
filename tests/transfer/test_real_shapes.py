"""Files as ChatGPT, Claude and mem0 really write them."""

import io
import json
import os
import zipfile

import pytest

from profiles.models import Conversation, Job
from profiles.transfer import archives
from tests.transfer.files import HARDER, SAMPLES, claude_chat, imported, post, zipped
from tests.transfer.test_formats import items, texts

BEES = {"memory": "Keeps bees"}
RESULTS = {
    "chatgpt-preamble.json": [
        "I keep two ferrets.",
        "Keep answers short.",
        "Preferred name: Odile",
        "Role: piano tuner",
    ],
    "chatgpt-old-instructions.json": ["I live in Lyon.", "Reply in French."],
    "chatgpt-voice.json": ["I am allergic to peanuts", "I live in Ghent"],
    "claude-branches.json": ["My brother is allergic to walnuts"],
    "claude-memories.json": ["Odile is a piano tuner in Ghent.", "Odile keeps two ferrets."],
    "mem0-agent-and-expiry.json": [],
    "headed-list.txt": ["Allergies: peanuts", "Dislikes: coriander", "Dislikes: jazz"],
    "titled-list.txt": ["Drinks oolong", "Keeps bees"],
    "dated-list.txt": ["Drinks oolong", "Keeps bees"],
    "table.csv": ["Drinks oolong", "Keeps bees"],
}


class Pipe(io.BytesIO):
    """A ZIP that is written to this gives no sizes before its files."""

    def seek(self, *arguments):
        raise OSError


def places(report):
    return [each["place"] for each in report["dropped"]]


@pytest.mark.parametrize("name", RESULTS)
def test_each_file_gives_its_memories_once(kim, name):
    imported(kim, HARDER[name])
    assert kim.texts() == RESULTS[name]
    assert imported(kim, zipped({name: HARDER[name]}))["imported"] == 0


@pytest.mark.parametrize("name", ["dated-list.txt", "table.csv"])
def test_a_date_is_the_memorys_date(kim, name):
    imported(kim, HARDER[name])
    assert sorted(each["evidence"][0]["said_at"][:10] for each in kim.memories()) == ["2025-03-02", "2025-04-11"]


def test_the_newest_instructions_hold_in_whichever_shard_they_are():
    newer, older = json.loads(HARDER["chatgpt-old-instructions.json"])
    file = zipped({"conversations-000.json": json.dumps([older]), "conversations-001.json": json.dumps([newer])})
    assert [item.text for item in items(file)[2:]] == ["I live in Lyon.", "Reply in French."]


def test_a_chat_that_is_not_to_be_remembered_leaves_nothing(kim):
    report = imported(kim, HARDER["chatgpt-do-not-remember.json"])
    assert (places(report), kim.texts("all"), Conversation.objects.count()) == (["Line 1, record 1"], [], 0)


def test_claudes_memory_is_read_beside_its_conversations():
    members = {"users.json": "[1", "conversations.json": SAMPLES["claude-conversations.json"]}
    found = items(zipped(members | {"memories.json": HARDER["claude-memories.json"]}))
    assert found == items(SAMPLES["claude-conversations.json"]) + items(HARDER["claude-memories.json"])


def test_claudes_memory_is_cut_into_sentences_that_stand_alone():
    memory = "**Top of mind**\n\nOdile sees Dr. Maes. Her son is four. Odile rows. Bram is her friend. He has asthma."
    assert texts({"conversations_memory": memory, "project_memories": {"a": "**Tools**\n\n- Django"}}) == [
        "Odile sees Dr. Maes. Her son is four.",
        "Odile rows.",
        "Bram is her friend. He has asthma.",
        "Tools: Django",
    ]


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
@pytest.mark.parametrize("into", [io.BytesIO, Pipe])
def test_shards_are_found_in_the_zips_inside_a_zip(method, into):
    chats = [claude_chat(("Hello", "2025-01-01"), name=name) for name in "abc"]
    sound = os.urandom(archives.TAIL + 1)
    first, second, third = (json.dumps([chat]) for chat in chats)
    attached = zipped({"conversations.json": SAMPLES["claude-conversations.json"]})
    members = {
        "Activity/part-1.zip": zipped(
            {"conversations-000.json": first, "a.wav": sound, "conversations-001.json": second}, method, into
        ),
        "Activity/part-2.zip": zipped({"conversations-002.json": third, "b.wav": sound}, method, into),
        f"file-{'a1' * 11}-attached.zip": attached,
        "user.json": "{}",
    }
    assert items(zipped(members, method, into)) == items(chats)


def test_an_inner_zip_that_cannot_be_read_is_named(kim):
    deep = zipped({"c.zip": zipped({"d.zip": zipped({"a.json": "{}"})})})
    report = imported(kim, zipped({"a.json": json.dumps(BEES), "a.zip": "Not one", "b.zip": deep}))
    assert (places(report), kim.texts()) == (["a.zip", "b.zip/c.zip/d.zip"], ["Keeps bees"])


def test_the_node_sdks_user_ids_are_asked_about(kim):
    assert post(kim, HARDER["mem0-node-sdk.json"]).json()["user_ids"] == ["bram", "odile"]
    imported(kim, HARDER["mem0-node-sdk.json"], "?user_id=bram")
    assert [(each["text"], each["created_at"]) for each in kim.memories()] == [
        ("Plays the tuba", "2024-04-01T10:00:00Z")
    ]


def test_an_expired_memory_is_history_and_replaces_nothing(kim):
    kim.say("I live in Oslo")
    imported(kim, {"memory": "I live in Porto", "expiration_date": "2025-01-05"})
    assert (kim.texts(), kim.texts("faded")) == (["I live in Oslo"], ["I live in Porto"])


def test_mem0s_labels_and_expiry_are_kept(kim):
    labels = {"categories": ["hobbies"], "run_id": "r1"}
    imported(kim, BEES | labels | {"metadata": {"hive": 2.5}, "expiration_date": "2999-01-05"})
    [memory] = kim.memories()
    assert (memory["metadata"], memory["valid_until"]) == (labels | {"hive": 2.5}, "2999-01-06T00:00:00Z")


def test_one_page_of_mem0s_says_so_unless_the_last_follows(kim):
    first, last = {"results": [BEES], "next": "?page=2"}, {"results": [{"memory": "Rows"}], "next": None}
    [warning] = imported(kim, first)["warnings"]
    assert "only one page" in warning
    assert imported(kim, [first, last])["warnings"] == []


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        (
            [None, {"memory": ["Tulip"]}, BEES, "Tulip"],
            ["Line 1, record 2, memory", "Line 1, record 4", "Line 1, record 1"],
        ),
        ({"results": [{"memory": "Tulip" * 401}, BEES]}, ["Line 1, results[0].memory"]),
        ({"type": "entity", "name": "user", "observations": [7, "Keeps bees"]}, ["Line 1, observations[0]"]),
        (
            {"interests": ["Keeps bees", "Tulip" * 401], "last_updated": "Tulip"},
            ["Line 1, last_updated", "Line 1, interests[1]"],
        ),
        ("Keeps bees\n[2025-13-45] Tulip\n" + "Tulip" * 401, ["Line 2, date", "Line 3"]),
        ("Memory,Date\nTulip,01/02/2025\nKeeps bees,\nTulip,2,3", ["Line 2, date", "Line 4"]),
    ],
)
def test_a_bad_item_is_named_by_its_place_and_the_rest_is_imported(kim, file, expected):
    report = imported(kim, file)
    assert (places(report), report["skipped"], kim.texts("all")) == (expected, len(expected), ["Keeps bees"])
    assert "Tulip" not in str(report)


def test_a_job_names_what_it_dropped_and_keeps_that_sealed(kim, tune, run_jobs):
    tune(clauses_at_once=1)
    kim.call("DELETE", f"/memories/{kim.note('Likes figs')['id']}")
    response = post(kim, zipped({"divorce.txt": "Saved memories\nLikes figs\nKeeps bees"}))
    run_jobs()
    report = kim.call("GET", response.headers["Location"].removeprefix(kim.root))["report"]
    assert places(report) == ["divorce.txt, Line 1", "divorce.txt, Line 2"]
    assert [report[name] for name in ("imported", "refused", "skipped")] == [1, 1, 1]
    assert "divorce" not in str(Job.objects.get(kind="import").report)


@pytest.mark.parametrize("number", ["9" * 30, "-" + "9" * 5000, "1e999"], ids=len)
def test_a_huge_number_does_no_harm(kim, number):
    imported(kim, f'{{"id": {number}, "memory": "Keeps bees", "metadata": {{"id": {number}}}}}')
    assert kim.texts() == ["Keeps bees"]


@pytest.mark.parametrize("size", [1, 5, 2**16])
@pytest.mark.parametrize(
    ("written", "read"),
    [
        (r"\ud83d!", "\ufffd!"),
        (r"\uDE00", "\ufffd"),
        (r"\ud83d\ud83d\ude00", "\ufffd😀"),
        (r"a\u0000b", "ab"),
        (r"\\ud83d", r"\ud83d"),
    ],
)
def test_half_an_emoji_and_a_nul_are_mended_wherever_a_piece_ends(written, read, size):
    [note] = items(f'{{"id": "{" " * 2000}", "memory": "{written}"}}', size)
    assert note.text == read


@pytest.mark.parametrize(
    "file",
    [
        "I keep bees\0. \ud83d".encode(errors="surrogatepass"),
        "I keep bees\0. \ud83d\n".encode("utf-16", "surrogatepass"),
        claude_chat(("I keep bees.\0 \ud83d", "2025-01-01"), name="\ude00\0"),
    ],
    ids=["UTF-8", "UTF-16", "chat"],
)
def test_half_an_emoji_or_a_nul_refuses_no_import(kim, file):
    assert imported(kim, file)["imported"] == 1
    assert kim.texts()[0].startswith("I keep bees")
