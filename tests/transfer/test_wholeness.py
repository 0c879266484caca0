import json
from contextlib import nullcontext
from uuid import UUID

import pytest
from django.apps import apps

from profiles.language.labels import Section
from profiles.learning.forgetting import clear
from profiles.memory.privacy.choices import set_privacy
from profiles.memory.privacy.transcripts import transcripts_of
from profiles.memory.reading.conversations import notes_of
from profiles.memory.writing.editing import pause
from profiles.models import Question
from profiles.transfer.export import export_json
from profiles.transfer.packing import export_pack
from profiles.transfer.previewing import preview
from profiles.transfer.uploads import receive
from tests.operating.test_replaying import after_a_backup
from tests.time_travel import ago
from tests.transfer.files import by_person, imported

EXPORTED = {
    "profiles.Memory": "memories",
    "profiles.Evidence": "memories",
    "profiles.Change": "memories",
    "profiles.Conversation": "requests",
    "profiles.Note": "notes",
    "profiles.Transcript": "transcripts",
    "profiles.Event": "events",
    "profiles.Pattern": "habits",
    "profiles.Vote": "votes",
    "profiles.Question": "questions",
    "profiles.Disclosure": "access_log",
    "profiles.Profile": "settings",
    "profiles.User": "account",
    "profiles.Agent": "account",
    "account.EmailAddress": "account",
}
LEFT_OUT = {
    "keyed hashes and ids, from which no words can be read": {
        *("profiles.Fingerprint", "profiles.Removal", "socialaccount.SocialAccount"),
    },
    "work under way, which ends in the other tables": {"profiles.Job"},
    "means of signing in": {"profiles.SignInLink", "account.EmailConfirmation", "socialaccount.SocialToken"},
    "an app's means of signing in; the app itself is an agent": {"allauth_idp_oidc.Client", "allauth_idp_oidc.Token"},
    "the admins' record of their own acts, and counts with no text": {
        *("admin.LogEntry", "consolidation.Run", "audit.ProfileQuality"),
    },
}


def live_fully(kim):
    set_privacy(kim.person(), transcript_days=30)
    kim.chat("I have asthma. Which wine goes with trout?", "I'd go with a Mosel Riesling.", occurred_at=ago(days=3))
    kim.say("Spent Saturday mending the fence.", occurred_at=ago(days=2), scene="home")
    for number in range(5):
        correction = {"original": f"rowId{number} = 1", "corrected": f"row_id{number} = 1", "language": "python"}
        kim.call("POST", "/events", {"type": "correction", "data": correction, "occurred_at": ago(hours=number)})
    kim.call("POST", "/events", {"type": "feature_vote", "data": {"feature": "outline", "liked": True}})
    Question.objects.create(profile=kim.access.profile, kind="review", memory_id=UUID(kim.say("I keep bees")[0]["id"]))
    kim.context("What should I cook?")
    set_privacy(kim.person(), never_remember=["my health"])


def without_ids(value):
    if isinstance(value, dict):
        local = ("id", "memory", "memory_id", "rival_id", "beside", "updated_at", "confidence", "strength")
        return {name: without_ids(part) for name, part in value.items() if name not in local}
    return sorted(map(without_ids, value), key=json.dumps) if isinstance(value, list) else value


def test_every_table_that_leads_to_a_person_is_exported_or_has_a_reason(kim):
    personal = {apps.get_model("profiles.Profile"), apps.get_model("profiles.User")}
    for _ in range(3):
        personal |= {relation.related_model for model in personal for relation in model._meta.related_objects}
    assert {model._meta.label for model in personal} == {*EXPORTED}.union(*LEFT_OUT.values())
    live_fully(kim)
    export = json.loads(export_json(kim.person()))
    assert [part for part in EXPORTED.values() if not export[part]] == []


def test_export_clear_and_import_loses_nothing_and_keeps_the_dates(kim):
    live_fully(kim)
    before = export_json(kim.person())
    clear(kim.person())
    for _ in range(2):
        assert by_person(kim.person(), before).refused == 0
    exports = [json.loads(each) | {"exported_at": None} for each in (before, export_json(kim.person()))]
    for part in exports[0]:
        assert without_ids(exports[1][part]) == without_ids(exports[0][part])
    assert "fence" in kim.context("When did I mend the fence?", scene="home")["prompt"]


def test_the_preview_names_what_the_persons_choices_keep_out(kim):
    live_fully(kim)
    lee = kim.about("lee")
    set_privacy(lee.person(), never_remember=["bees"])
    left_out = preview(lee.person(), receive(lee.person(), [export_json(kim.person())])).left_out
    assert {"I keep bees", "Your transcripts, unless you choose to keep transcripts"} <= set(left_out)


def test_a_default_pack_has_only_what_is_surely_harmless(kim):
    harmless = ["Use bullet points", "I write Python"]
    for text in [*harmless, "Never talk about my time in prison", "address me as priya", "i use excel at globex"]:
        kim.note(text)
    kim.note("Describe every picture, since I can't see them")
    kim.note("Don't schedule things on the sabbath")
    assert [
        each["text"] for each in json.loads(export_pack(kim.person(), sections=list(Section)))["memories"]
    ] == harmless


def test_an_export_comes_back_however_much_its_transcripts_hold(kim, monkeypatch):
    set_privacy(kim.person(), transcript_days=30)
    kim.say(turn := f"Sort this:\n```\n{'row ' * 5000}\n```")
    saved = export_json(kim.person())
    clear(kim.person())
    monkeypatch.setattr("profiles.transfer.records.LARGEST_RECORD", len(turn) // 2)
    by_person(kim.person(), saved)
    assert [each.text for each in transcripts_of(kim.person())] == [turn]


@pytest.mark.parametrize("way", ["at once", "after a restore", "after a join"])
def test_an_agent_cannot_undo_a_clearing_with_an_export(kim, way):
    cleared = kim.about("guest") if way == "after a join" else kim
    cleared.call("PUT")
    with after_a_backup() if way == "after a restore" else nullcontext():
        cleared.say("I keep ferrets. The ferrets chewed a cable this morning. 我对花生过敏。")
        export, notes = cleared.exported(), cleared.notes()
        clear(cleared.person())
    if way == "after a join":
        kim.call("POST", "/join", {"guest": "guest"})
    report = imported(kim, export)
    assert (kim.texts("all"), kim.notes(), report["refused"]) == ([], [], 2 + len(notes))
    assert "has cleared this" in str(report)
    assert imported(kim, "I keep ferrets\nI play chess")["imported"] == 1

    by_person(kim.person(), export)
    assert "I keep ferrets" in kim.texts()
    assert [note.text for note in notes_of(kim.person())] == notes != []


def test_the_notes_of_a_paused_memory_that_a_restore_lost_are_not_imported(kim):
    kim.call("PUT")
    with after_a_backup():
        [kayak] = kim.say("I own a kayak. Which wax is best for a kayak?")
        kim.say("Spent Saturday clearing the gutter.")
        export = kim.exported()
        pause(kim.person(), UUID(kayak["id"]))
    assert imported(kim, export)["refused"] == 2
    assert (kim.texts("all"), kim.notes()) == ([], ["Spent Saturday clearing the gutter."])


def test_a_note_comes_although_its_memory_was_held_already(kim):
    kim.say("I own a kayak. Which wax is best for a kayak?")
    lee = kim.about("lee")
    lee.say("I own a kayak")
    imported(lee, kim.exported())
    assert (lee.texts("all"), lee.notes()) == (["I own a kayak"], ["Which wax is best for a kayak?"])
