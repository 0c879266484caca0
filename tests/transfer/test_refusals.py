import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from profiles.memory.privacy.choices import set_privacy
from profiles.models import Job
from profiles.transfer import surveying, unpacking
from profiles.transfer.faults import BrokenFile
from profiles.transfer.reading import items_in
from tests.transfer.files import SAMPLES, imported, post, waiting_files, zipped

GOOD = '{"memory": "Likes figs"}'
LOOP = {"current_node": "a", "mapping": {"a": {"parent": "b"}, "b": {"parent": "a"}}}
BROKEN = [
    ("", "empty"),
    ("[]", "nothing to import"),
    (f'[{GOOD},\n{{"memory" "Tulip"}}]', "Line 2, record 2: This is not valid JSON"),
    (f"[{GOOD},", "ends too soon"),
    ('\n\n{"memory": ["Tulip"]}', "Line 3, memory: "),
    ('{"results": [{"memory": "a", "created_at": "Tulip"}]}', "results[0].created_at"),
    ('{"memory": "a", "unused": 1e99999999999999999999}', "number that is too large"),
    ({"data_files": [{"filename": "conversations-001.zip", "export_url": "Tulip"}]}, "fetch conversations-001.zip"),
    ("Memory,Status\nTulip,paused", "status column"),
    ("a,b,c\nTulip,2,3", "looks like a table"),
    ("[" * 10_000, "deeper than the limit of 32"),
    ("\n" + "x" * 2001, "Line 2: A memory is at most 2000"),
    ("\n[2025-13-45]. Tulip", "Line 2, date"),
    ("Likes figs\nLives in Tromsø".encode("cp1252"), "Line 2 is not text in the UTF-8 or UTF-16 encoding"),
    ("喜欢乌龙茶".encode("gbk"), "encoding"),
    (f"```json\n{GOOD}\n```", "code fence"),
    ('{"type": "entity", "name": "", "observations": ["Tulip"]}', "Line 1, name"),
    ('{"Tulip": 1}', "no format"),
    ("<!doctype html>\n<p>Tulip", "no format"),
    (zipped({"a.png": "Tulip"}), "no format"),
    (zipped({"a.json": GOOD})[:45], "ZIP is damaged"),
    (zipped({"a.json": GOOD}).replace(b"a.json", b"b.json", 1), "damaged or cut short"),
    (zipped({"a.json": GOOD}, zipfile.ZIP_BZIP2), "unusual way"),
    (zipped({"a.zip": "Tulip"}), "a.zip: The ZIP is damaged"),
    (zipped({f"{number}.zip": "" for number in range(51)}), "50 other ZIPs"),
    (zipped({"a.json": GOOD, "b.json": "{"}), "b.json: Line 1"),
    ([{"Category": "ui", "Key": "theme", "Value": "Tulip"}], "value: This key takes: dark"),
    ({"content": {"condition": "__import__('Tulip')", "action": "a"}}, "content.condition: Only equality"),
    ([LOOP], "loop"),
    ({"format": "prefsite", "version": 2}, "version: "),
]
VALUES = st.sampled_from([None, True, -1, 1e30, "", "x", "0001-01-01T00:00:00+08:00", [], [[]], {}, {"a": {}}])


@pytest.mark.parametrize(("file", "cause"), BROKEN, ids=[cause for _file, cause in BROKEN])
def test_a_broken_file_changes_nothing_and_is_not_quoted(kim, file, cause):
    response = post(kim, file)
    assert response.status_code == 400
    [message] = response.json()["file"]
    assert cause in message
    assert "Tulip" not in message
    assert (kim.texts("all"), waiting_files(kim.access), Job.objects.count()) == ([], [], 0)


@pytest.mark.parametrize("name", [name for name in SAMPLES if name.endswith(".json")])
@given(data=st.data())
def test_any_value_in_any_place_is_read_or_refused(name, data):
    holder = root = [json.loads(SAMPLES[name])]
    key = 0
    while isinstance(inner := holder[key], dict | list) and inner and data.draw(st.integers(0, 5)):
        holder, key = inner, data.draw(st.sampled_from(list(inner) if isinstance(inner, dict) else range(len(inner))))
    holder[key] = data.draw(VALUES)
    try:
        outcome = all(items_in(lambda: [json.dumps(root[0]).encode()]))
    except BrokenFile as error:
        outcome = error.message
    assert outcome


def test_the_limit_counts_what_is_unpacked(kim, monkeypatch):
    assert unpacking.LARGEST_IMPORT == 500 * 2**20
    monkeypatch.setattr(unpacking, "LARGEST_IMPORT", 2**20)
    assert "at most 1 MB" in post(kim, zipped({"a.json": GOOD, "b.json": " " * 2**20})).json()["file"][0]
    assert imported(kim, zipped({"a.json": GOOD, "b.png": bytes(2**21)}))["imported"] == 1


def test_a_file_past_the_limit_of_memories_stores_none(kim, tune):
    tune(most_memories=2)
    assert "limit of 2 memories" in post(kim, "Likes figs\nKeeps bees\nRuns").json()["file"][0]
    assert kim.texts("all") == []


def test_the_limit_of_items_counts_other_peoples_too(kim, monkeypatch):
    monkeypatch.setattr(surveying, "MOST_ITEMS", 2)
    file = json.dumps({"results": [{"memory": "Likes figs", "user_id": name} for name in "abc"]})
    assert "limit of 2 items" in post(kim, file).json()["file"][0]


def test_an_import_does_not_bring_back_what_was_deleted(kim):
    kim.call("DELETE", f"/memories/{kim.note('Keeps bees')['id']}")
    assert imported(kim, "Keeps bees\nLikes figs")["refused"] == 1
    assert kim.texts("all") == ["Likes figs"]


def test_a_chat_is_not_spent_while_learning_is_paused(kim):
    set_privacy(kim.person(), learning_paused=True)
    assert post(kim, SAMPLES["claude-conversations.json"]).status_code == 403
    set_privacy(kim.person(), learning_paused=False)
    assert imported(kim, SAMPLES["claude-conversations.json"])["imported"] == 1


def test_secrets_are_dropped(kim):
    file = [{"memory": "Keeps bees. My password is Tulip-9981", "metadata": {"api_key": "Tulip"}}, {"memory": " "}]
    assert imported(kim, file)["refused"] == 1
    assert "bees" in kim.exported()
    assert "Tulip" not in kim.exported()
