"""A page says what happened, and nothing else."""

from uuid import UUID

import pytest
from django.utils.html import strip_tags

from profiles.memory.history.undoing import undo
from profiles.memory.privacy.choices import set_privacy
from profiles.memory.privacy.deleting import delete
from profiles.memory.privacy.transcripts import transcripts_of
from profiles.memory.reading.portrait import portrait_of
from profiles.memory.writing.editing import Edit, edit


def words(response):
    return " ".join(strip_tags(response.text).replace("&#x27;", "'").split())


@pytest.mark.parametrize(
    ("message", "said"),
    [
        ("I keep bees", "Learnt I keep bees"),
        ("I live in Berlin", "Known already I live in Berlin"),
        ("I live in Munich", "Replaced I live in Berlin Undo"),
        ("I have asthma", "Waiting for your consent I have asthma"),
        ("Spent Saturday mending the fence.", "Noted Spent Saturday mending the fence."),
        ("Forget that I live in Berlin", "Forgotten I live in Berlin"),
        ("Hello!", "Nothing was kept."),
    ],
)
def test_trying_it(signed_in, kim, message, said):
    kim.say("I live in Berlin")
    set_privacy(kim.person(), ask_first="sensitive")
    page = words(signed_in.post("/try/say", {"message": message}))
    assert said in page
    assert ("Nothing was kept" in page) == (message == "Hello!")


def test_putting_a_replaced_memory_in_use_does_so_and_a_repeat_changes_nothing(signed_in, kim):
    form = {"ticked": kim.say("I live in Berlin")[0]["id"], "how": "resume"}
    kim.say("I live in Munich")
    assert "Changed 1 memory." in words(signed_in.post("/memory/many", form, follow=True))
    assert kim.texts() == ["I live in Berlin"]
    assert "Nothing changed" in words(signed_in.post("/memory/many", form, follow=True))


def test_an_edit_names_what_it_replaced_and_undo_brings_back_both(signed_in, kim):
    kim.say("I live in Berlin")
    [bees] = kim.say("I keep bees")
    page = signed_in.post(f"/memory/{bees['id']}/edit", {"text": "I live in Munich"}, follow=True)
    assert "It replaced I live in Berlin Undo" in words(page)
    assert "Berlin" not in str(signed_in.cookies)
    undo(kim.person(), UUID(bees["id"]))
    assert kim.texts() == ["I keep bees", "I live in Berlin"]


def test_a_corrected_memory_was_still_learnt_this_week(signed_in, kim):
    edit(kim.person(), UUID(kim.say("I keep bees")[0]["id"]), Edit(text="I keep hens"))
    signed_in.post("/memory/add", {"text": "I play the oboe"})
    assert [each.text for each in portrait_of(kim.person()).learnt_this_week] == ["I keep hens"]


def test_emptying_a_setting_clears_it(signed_in, kim):
    kim.call("PUT", "/preferences/format/maxLineLength", {"value": "88"})
    form = {"format-maxLineLength": "", "initial-format-maxLineLength": "88"}
    assert "Saved." in words(signed_in.post("/assistant/settings/format", form, follow=True))
    assert (kim.texts(), kim.texts("faded")) == ([], ["format/maxLineLength: 88"])
    assert "Nothing was changed." in words(signed_in.post("/assistant/settings/format", follow=True))


def test_a_taboo_and_a_reply_style_take_scenes(signed_in, kim):
    signed_in.post("/assistant/taboos", {"taboo-subject": "football", "taboo-scenes": "work"})
    signed_in.post("/assistant/settings/workflow", {"workflow-verbosity": "detailed", "workflow-only/in": "study"})
    assert [each["scenes"] for each in kim.memories()] == [["study"], ["work"]]


def test_a_habit_shows_its_count_and_examples(signed_in, kim):
    for name in ("row", "user", "page", "item", "team", "file"):
        data = {"original": f"{name}Id = 1", "corrected": f"{name}_id = 1", "language": "python"}
        kim.call("POST", "/events", {"type": "correction", "data": data})
    for page in ("/assistant/", f"/memory/{kim.memories()[0]['id']}/"):
        assert "You did this 6 times out of 6. fileId → file_id teamId → team_id" in words(signed_in.get(page))


def test_what_has_no_effect_is_not_shown_as_on(signed_in, kim):
    for language, margin in [("python", "    ")] * 5 + [("go", "\t")] * 5:
        kim.call(
            "POST", "/events", {"type": "code_sample", "data": {"code": f"if x:\n{margin}y\n", "language": language}}
        )
    kim.say("I prefer spaces for indentation")
    signed_in.post("/assistant/taboos", {"taboo-subject": "football", "taboo-sharing": "none"})
    page = words(signed_in.get("/assistant/"))
    assert "You did this 5 times out of 5. Overruled" in page
    assert "Only me Told to no assistant" in page


def test_a_transcript_keeps_no_row_of_gaps(kim):
    set_privacy(kim.person(), transcript_days=7)
    delete(kim.person(), UUID(kim.say("I keep bees.")[0]["id"]))
    kim.say("I keep bees.")
    assert not kim.access.profile.transcript_set.exists()


def test_the_preview_of_forgetting_shows_what_it_counts(signed_in, kim):
    set_privacy(kim.person(), transcript_days=7)
    kim.chat("Write a letter", "Done.", "Make it about Dana")
    page = words(signed_in.post("/privacy/forget", {"phrase": "Dana"}))
    assert "· Make it about Dana Your transcripts lose 1 message. Make it about Dana" in page
    assert len(transcripts_of(kim.person())) == 2
