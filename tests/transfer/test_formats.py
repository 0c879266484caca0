import json

import pytest

from profiles.models import Change, Evidence
from profiles.transfer.reading import items_in
from tests.transfer.files import SAMPLES, as_bytes, claude_chat, imported, post, zipped

RESAVINGS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16, big-endian, unmarked": lambda text: text.encode("utf-16-be"),
    "blank lines": lambda text: ("\n \n" + text.replace("\n", "\n\n")).encode(),
    "no last newline": lambda text: text.rstrip().encode(),
}


def items(file, size=2**16):
    file = as_bytes(file)
    return [item for _name, item in items_in(lambda: (file[at : at + size] for at in range(0, len(file), size)))]


def texts(file):
    return [note.text for note in items(file)]


@pytest.mark.parametrize("name", SAMPLES)
def test_each_sample_imports_once(kim, name):
    assert imported(kim, SAMPLES[name])["imported"]
    held, rows = kim.memories("all"), (Change.objects.count(), Evidence.objects.count())
    assert "oolong" in " ".join(kim.texts())
    assert "espresso" not in kim.exported()
    again = imported(kim, SAMPLES[name])
    assert again["known"]
    assert not again["imported"]
    assert (kim.memories("all"), (Change.objects.count(), Evidence.objects.count())) == (held, rows)


@pytest.mark.parametrize("resaving", RESAVINGS)
@pytest.mark.parametrize("name", SAMPLES)
def test_a_resaved_file_reads_like_the_clean_one(name, resaving):
    assert items(RESAVINGS[resaving](SAMPLES[name].decode()), size=7) == items(SAMPLES[name])


@pytest.mark.parametrize("name", SAMPLES)
def test_a_zip_with_folders_reads_like_the_file(name):
    members = {"out/": "", f"__MACOSX/out/._{name}": b"\0\5", "out/a.png": b"\x89PNG", f"out/{name}": SAMPLES[name]}
    assert items(zipped(members)) == items(SAMPLES[name])


def test_of_a_chat_export_only_the_conversations_are_read():
    chats = SAMPLES["chatgpt-conversations.json"]
    members = {"user.json": "{}", "shared_conversations.json": "[1", "file-1.json": SAMPLES["mem0.json"]}
    assert items(zipped(members | {"conversations-000.json": chats})) == items(chats)


def test_mem0_in_its_three_forms():
    results = json.loads(SAMPLES["mem0.json"])["results"]
    assert items(results) == items({"count": 2, "next": None, "results": results}) == items(SAMPLES["mem0.json"])


def test_a_file_of_several_people_asks_which(kim):
    file = [{"memory": "Likes figs", "user_id": "a"}, {"memory": "Keeps bees", "user_id": 7}]
    for query in ("", "?user_id=c"):
        response = post(kim, file, query)
        assert (response.status_code, response.json()["user_ids"]) == (400, ["7", "a"])
    imported(kim, file, "?user_id=7")
    assert kim.texts("all") == ["Keeps bees"]


def test_aster_keeps_its_figures_and_an_old_file_does_not_arrive_faded(kim):
    imported(kim, SAMPLES["aster-preferences.json"].replace(b"2026-", b"2021-"))
    theme = kim.call("GET", "/preferences/ui/theme")
    assert [theme[name] for name in ("value", "strength", "confidence", "source")] == ["dark", 0.8, 0.9, "bootstrapped"]
    assert theme["evidence"][0]["said_at"] == "2021-12-01T01:30:00Z"


def test_a_profile_keeps_its_sections_and_loses_its_secrets(kim):
    imported(
        kim, {"tech_preferences": {"languages": ["Go", "C"], "wifi": {"password": "tulips"}}, "interests": ["figs"]}
    )
    found = {memory["text"]: (memory["section"], memory["confidence"]) for memory in kim.memories()}
    assert found["languages: Go, C"] == ("tech_preferences", 0.95)
    assert found["figs"] == ("interests", 0.95)
    assert "tulips" not in kim.exported()


def test_a_rule_is_read_and_fires(kim):
    entry = json.loads(SAMPLES["rule.json"])
    entry["content"]["condition"] = "request.type == 'recommendation' AND request.about == \"bed and breakfast\""
    imported(kim, [entry])
    [rule] = kim.memories()
    assert (rule["when"]["intent"], rule["when"]["topic"]) == (["recommendation"], "bed and breakfast")
    assert rule["then"]["instruction"] == "Add section: oolong pairing"
    assert (rule["scenes"], rule["decay"], rule["confidence"]) == (["cooking"], "linear:90", 0.85)
    query = "Recommend a bed and breakfast in Wales"
    assert "oolong" in kim.context(query, scene="cooking", intent="recommendation")["prompt"]


def test_another_entity_keeps_its_name_and_sets_no_key(kim):
    entities = [
        {"name": "Bob", "observations": ["I prefer dark mode"]},
        {"name": "user", "observations": ["Keeps bees"]},
    ]
    imported(kim, {"entities": entities, "relations": [{"from": "user", "to": "Bob", "relationType": "works_with"}]})
    assert kim.texts() == ["Bob: I prefer dark mode", "Keeps bees", "User works with Bob"]
    assert kim.call("GET", "/preferences")["results"] == []


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("[2025-03-02]. Likes figs\n[2025-03-03]. Keeps bees", ["Likes figs", "Keeps bees"]),
        ("# Saved\n\nAbout me:\n- likes figs\n• keeps bees\n---\n", ["likes figs", "keeps bees"]),
        ("Likes figs, and\nkeeps bees.\n\nRuns.", ["Likes figs, and keeps bees.", "Runs."]),
        ("likes figs\nkeeps bees", ["likes figs", "keeps bees"]),
        ("1、喜欢乌龙茶\n2、住在杭州", ["喜欢乌龙茶", "住在杭州"]),
        ("1.85 m tall", ["1.85 m tall"]),
    ],
)
def test_a_pasted_list(file, expected):
    assert texts(file) == expected


def test_custom_instructions_count_once_and_unknown_content_is_passed_over(kim):
    context = {"content_type": "user_editable_context", "user_profile": "The user says:\n```I keep bees```"}
    contents = [context | {"user_instructions": "Be brief"}, {"content_type": "hologram", "parts": ["I love espresso"]}]
    mapping = {
        str(number): {"parent": str(number - 1), "message": {"author": {"role": "user"}, "content": content}}
        for number, content in enumerate(contents)
    }
    report = imported(kim, [{"id": name, "current_node": "1", "mapping": mapping} for name in "ab"])
    assert (report["imported"], kim.texts()) == (2, ["Be brief", "I keep bees"])


def test_chats_keep_their_dates_whatever_their_order(kim):
    later = claude_chat(("I keep bees", "2023-01-05"), ("I live in Porto", "2025-06-01"), name="later")
    imported(kim, [later, claude_chat(("I live in Oslo", "2024-02-01"))])
    said = {memory["text"]: memory["evidence"][0]["said_at"][:10] for memory in kim.memories()}
    assert said == {"I keep bees": "2023-01-05", "I live in Porto": "2025-06-01"}
