import csv
import io
import json

import jsonschema
import pytest
from django.core.management import call_command

from profiles.index.opened import Sharing
from profiles.language.labels import Section
from profiles.memory.reading.memories import memories_of
from profiles.memory.writing.remembering import remember
from profiles.transfer.export import export_json
from profiles.transfer.packing import export_pack, pack_preview
from tests.servers import ROOT
from tests.transfer.files import SAMPLES, imported, post

SCHEMA = json.loads((ROOT / "static/prefsite/export.schema.json").read_text())
IDENTIFYING = [
    *("My name is Kim", "I live in Tromsø", "I work at Fennel Labs", "My email is kim@example.com"),
    *("I pair on Python with Dana", "Dana reviews my code", "I like the cafés of tromsø", "My sister likes chess"),
    *("Text me on 555 0134 7788", "I have type 1 diabetes", "我住在杭州", "我喜欢和王小明一起写代码"),
]


def download(api, form):
    return api.request("GET", f"/export?format={form}", Accept="text/csv").content


def test_the_published_schema_is_current_and_describes_what_is_written(kim):
    assert json.loads(call_command("export_schema", stdout=io.StringIO())) == SCHEMA
    kim.say("I prefer dark mode. How do I tune a Postgres index?")
    imported(kim, SAMPLES["rule.json"])
    for written in (export_json(kim.person()), download(kim, "json"), download(kim, "pack")):
        jsonschema.validate(json.loads(written), SCHEMA)


def test_a_memory_is_exported_as_the_api_shows_it_and_more(kim):
    kim.say("I prefer dark mode")
    imported(kim, SAMPLES["rule.json"])
    exported = kim.call("GET", "/export")["memories"]
    assert all(shown.items() <= whole.items() for shown, whole in zip(kim.memories()[::-1], exported, strict=True))


def test_the_export_has_notes_and_only_the_persons_has_settings(kim):
    kim.say("How do I tune a Postgres index?", conversation_id="a")
    export = kim.call("GET", "/export")
    assert "postgres" in export["notes"][0]["text"].lower()
    assert export["settings"] is None
    assert json.loads(export_json(kim.person()))["settings"]["privacy"]["ask_first"] == "never"


@pytest.mark.parametrize("form", ["json", "markdown", "csv", "pack"])
def test_no_form_holds_what_its_caller_may_not_see(kim, other_agent, form):
    kim.say("I have type 1 diabetes. I prefer dark mode.")
    assert b"dark" in download(other_agent, form)
    assert b"diabetes" not in download(other_agent, form)


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "＝1+1", "a;=1+1", "a\n=1+1"])
def test_no_cell_runs_as_a_formula(kim, text):
    kim.note(text, scenes=[text])
    sheet = download(kim, "csv").decode("utf-8-sig")
    for separator in ",;":
        cells = [cell for row in csv.reader(io.StringIO(sheet), delimiter=separator) for cell in row]
        assert not any(cell.startswith(tuple("=+-@＝")) for cell in cells)
    assert next(csv.DictReader(io.StringIO(sheet)))["text"].replace("'", "") == text


def test_markdown_shows_text_as_text(kim):
    kim.note("Likes <b>figs</b>\n# and ![x](y)")
    assert r"- Likes \<b\>figs\</b\> \# and \!\[x\](y) (In use, 60%)" in download(kim, "markdown").decode()


@pytest.mark.parametrize("form", ["markdown", "csv"])
def test_a_form_for_reading_is_not_mistaken_for_a_list(kim, form):
    kim.note("Likes figs")
    assert post(kim, download(kim, form)).status_code == 400


def test_a_pack_says_nothing_of_whose_it_is(kim):
    person = kim.person()
    for text in [*IDENTIFYING, "I write Python", "I like figs"]:
        remember(person, text=text, sharing=Sharing.ALL)
    kim.say("I prefer dark mode")
    every = [memory.id for memory in memories_of(kim.person())]
    pack = json.loads(export_pack(kim.person(), sections=list(Section), ticked=every))
    assert [memory["text"] for memory in pack["memories"]] == ["I write Python", "I like figs", "ui/theme: dark"]
    assert "I prefer" not in str(pack)


def test_a_pack_has_the_chosen_sections_and_what_stayed_ticked(kim):
    imported(kim, {"tech_preferences": ["Uses Vim", "Uses Git"], "interests": ["Likes figs"]})
    assert b"Vim" not in download(kim, "pack&section=interests")
    vim, _git = pack_preview(kim.person(), sections=[Section.TECH])
    assert [each["text"] for each in json.loads(export_pack(kim.person(), ticked=[vim.id]))["memories"]] == ["Uses Vim"]


def test_a_pack_arrives_as_suggestions_that_change_nothing_held(kim):
    imported(kim, {"tech_preferences": ["Uses Vim", "Uses Git"]})
    kim.say("I prefer dark mode")
    lee = kim.about("lee")
    lee.say("I prefer light mode")
    lee.note("Uses Git")
    held = lee.memories()
    imported(lee, download(kim, "pack"))
    assert lee.memories() == held
    assert sorted(
        each["text"] for each in json.loads(export_json(lee.person()))["memories"] if each["status"] == "observed"
    ) == [
        "Uses Vim",
        "ui/theme: dark",
    ]


def test_markdown_does_not_pass_a_habit_off_as_something_said(kim):
    for _ in range(5):
        kim.call("POST", "/events", {"type": "tool_usage", "data": {"tool": "pytest", "success": True}})
    text = kim.request("GET", "/export?format=markdown").text
    assert ("Inferred from what you do" in text, "Said by the person" in text) == (True, False)
