from django.core.management import call_command

from profiles.api import paging


def test_a_note_is_stored_as_given_but_for_secrets(kim):
    note = kim.note("Thanks! Their PIN is 4829", scenes=["work"], metadata={"ticket": 7, "token": "abc"})
    assert (note["text"], note["scenes"], note["confidence"]) == ("Thanks! Their PIN is [removed]", ["work"], 0.6)
    assert kim.call("GET", f"/memories/{note['id']}")["metadata"] == {"ticket": 7, "token": "[removed]"}


def test_an_edit_drops_secrets_and_is_found_by_its_new_meaning(kim):
    route = f"/memories/{kim.note('User plays the cello')['id']}"
    kim.call("PATCH", route, {"text": "User keeps bees, password: Tulip!2931", "metadata": {"pin": 4829}})
    assert "bees" in kim.context("How do I harvest honey from my bees?")["prompt"]
    assert "Tulip" not in kim.exported()
    assert kim.call("GET", route)["metadata"] == {"pin": "[removed]"}


def test_an_earlier_version_cannot_be_edited(kim):
    kim.say("I live in Oslo")
    _, oslo = kim.say("I moved to Porto")
    assert kim.request("PATCH", f"/memories/{oslo['id']}", {"status": "active"}).status_code == 409


def test_lists_filter(kim):
    kim.say("I live in Oslo. I love jazz.")
    assert [each["text"] for each in kim.call("GET", "/memories?kind=fact")["results"]] == ["I live in Oslo"]
    assert [each["text"] for each in kim.call("GET", "/memories?section=interests")["results"]] == ["I love jazz"]


def test_lists_are_paged(kim, monkeypatch):
    monkeypatch.setattr(paging, "PAGE", 2)
    kim.say("I keep bees. I like figs. I play the cello.")
    first = kim.call("GET", "/memories?status=all")
    second = kim.call("GET", first["next"].partition(kim.root)[2])
    assert (len({each["id"] for each in first["results"] + second["results"]}), second["next"]) == (3, None)


def test_preferences_are_the_keyed_memories(kim):
    kim.say("I prefer dark mode and metric units. I keep bees.")
    assert [each["value"] for each in kim.call("GET", "/preferences")["results"]] == ["metric", "dark"]
    assert [each["text"] for each in kim.call("GET", "/preferences?category=format")["results"]] == ["metric units"]
    assert kim.request("GET", "/preferences/format/maxLineLength").status_code == 404


def test_the_export_has_history(kim):
    kim.say("I live in Oslo")
    kim.say("I moved to Porto")
    oslo, porto = kim.call("GET", "/export")["memories"]
    assert [change["change"] for change in oslo["history"]] == ["added", "replaced"]
    assert oslo["consolidated_to"] == porto["id"]


def test_the_schema_is_valid_and_public(client, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")
    assert b"/api/v1/users/{user}/context" in client.get("/api/v1/schema").content
