"""A savepoint stands for the backup, and rolling back to it for the restore. test_backups.py uses real files."""

import json
import shutil
from contextlib import contextmanager
from uuid import UUID

import pytest
from django.db import transaction
from django.db.models import F

from prefsite.operating.ledger_entries import Sequel
from prefsite.operating.replaying import replay
from profiles.access.agents import rotate_token
from profiles.access.grants import set_grant, set_revoked
from profiles.access.retractions import flush
from profiles.access.tokens import make_personal_token, revoke_personal_token, rotate_personal_token, set_scopes
from profiles.index.cache import close
from profiles.index.notebook import close_notebook
from profiles.index.opened import Sharing
from profiles.learning.forgetting import clear, forget_about, forget_taught
from profiles.memory.privacy.choices import set_privacy
from profiles.memory.privacy.deleting import delete
from profiles.memory.privacy.erasing import delete_account
from profiles.memory.privacy.transcripts import transcripts_of
from profiles.memory.reading.conversations import conversations_of, delete_line_and_notes
from profiles.memory.reading.memories import memories_of
from profiles.memory.writing.editing import Edit, edit, pause, resume
from profiles.models import Event, Job, Profile, Retraction, Scope, Transcript, User
from profiles.models.details import Grant
from profiles.transfer.export import export_json
from profiles.vault import ledger
from tests.clients import Api
from tests.consolidation.steps import DARK, merged, take_back

CORRECTION = {"type": "correction", "data": {"original": "call(Dana)", "corrected": "ring(Dana)"}}


@contextmanager
def after_a_backup():
    Retraction.objects.all().delete()
    backup, sequel = transaction.savepoint(), Sequel()
    yield
    for entry in Retraction.objects.values_list("entry", flat=True):
        sequel.add(entry)
    for profile in Profile.objects.all():  # a restore runs in a process of its own
        close(profile)
        close_notebook(profile)
    transaction.savepoint_rollback(backup)
    Profile.objects.update(generation=F("generation") + 100)
    replay(sequel)
    assert not Retraction.objects.exists()


def said(api, text):
    return UUID(api.say(text)[0]["id"])


def held(api):
    return export_json(api.person()).decode().lower()


def statuses(api):
    return {memory.text: memory.status for memory in memories_of(api.person())}


def test_what_is_merely_written_later_is_lost_and_leaves_no_entry(kim):
    kim.say("I live in Oslo")
    with after_a_backup():
        kim.say("I play the oboe")
        kim.note("User keeps bees")
        assert not Retraction.objects.exists()
    assert kim.texts("all") == ["I live in Oslo"]


def test_a_deletion_takes_its_words_from_everywhere_and_bars_them(kim):
    set_privacy(kim.person(), transcript_days=7)
    bees, _cello = kim.say("I keep bees. I play the cello.")
    with after_a_backup():
        delete(kim.person(), UUID(bees["id"]))
    assert "bees" not in held(kim)
    assert ["cello" in turn.text for turn in transcripts_of(kim.person())] == [True]
    assert (kim.say("I keep bees"), kim.texts()) == ([], ["I play the cello"])


@pytest.mark.parametrize("keeps_originals", [True, False])
@pytest.mark.parametrize(("act", "left"), [(delete, set()), (pause, {"paused"})])
def test_it_reaches_memories_that_were_merged_after_the_backup(kim, settings, keeps_originals, act, left):
    settings.PREFSITE_KEEP_ORIGINALS = keeps_originals
    for text in DARK:
        kim.note(text)
    with after_a_backup():
        result = merged(kim, [])
        act(kim.person(), result)
    assert set(statuses(kim).values()) == left


@pytest.mark.parametrize(("act", "left"), [(delete, {}), (pause, {"I live in Oslo": "paused"})])
def test_it_reaches_a_memory_that_was_replaced_after_the_backup(kim, act, left):
    kim.say("I live in Oslo")
    with after_a_backup():
        porto = said(kim, "I moved to Porto")
        act(kim.person(), porto)
    assert statuses(kim) == left


@pytest.mark.parametrize("act", [delete, pause])
def test_it_reaches_a_merge_that_was_undone_after_the_backup(kim, act):
    originals = [UUID(kim.note(text)["id"]) for text in DARK]
    result = merged(kim, [])
    with after_a_backup():
        take_back(kim, result)
        act(kim.person(), originals[1])
    assert kim.texts() == []


def test_a_pause_holds_unless_it_was_lifted(kim):
    bees, cello = said(kim, "I keep bees"), said(kim, "I play the cello")
    with after_a_backup():
        pause(kim.person(), bees), pause(kim.person(), cello), resume(kim.person(), cello)
    assert statuses(kim) == {"I keep bees": "paused", "I play the cello": "active"}


@pytest.mark.parametrize(
    "change",
    [Edit(sensitive=True), Edit(sharing=Sharing.NONE), Edit(text="I keep wasps"), Edit(scenes=frozenset(["home"]))],
)
def test_what_was_guarded_or_corrected_is_not_told_again(kim, other_agent, change):
    bees = said(kim, "I keep bees")
    assert other_agent.texts() == ["I keep bees"]
    with after_a_backup():
        edit(kim.person(), bees, change)
    assert (other_agent.texts(), list(statuses(kim))) == ([], ["I keep bees"])


@pytest.mark.parametrize("forget", [clear, lambda person: forget_about(person, "Dana")])
def test_a_subject_stays_gone_from_memories_lines_transcripts_and_events(kim, forget):
    set_privacy(kim.person(), transcript_days=7)
    kim.say("My friend Dana lives in Rome")
    kim.say("What should I buy Dana for her birthday?")
    kim.say("I keep bees")
    kim.call("POST", "/events", CORRECTION)
    with after_a_backup():
        forget(kim.person())
        left = kim.texts(), Transcript.objects.count()
    assert "dana" not in held(kim)
    assert (kim.texts(), Transcript.objects.count(), Event.objects.count()) == (*left, 0)


def test_what_one_agent_taught_stays_gone_and_what_it_overwrote_stays_paused(kim, other_agent):
    kim.say("I live in Oslo"), kim.say("I keep bees")
    other_agent.say("I moved to Porto"), other_agent.say("I keep bees")
    with after_a_backup():
        forget_taught(kim.person(), other_agent.agent.id)
    assert statuses(kim) == {"I live in Oslo": "paused", "I keep bees": "active"}
    assert {quote.agent_id for each in memories_of(kim.person()) for quote in each.evidence} == {kim.agent.id}


def test_lines_and_transcripts_stay_gone_though_keeping_them_is_switched_on_again(kim):
    set_privacy(kim.person(), transcript_days=7)
    kim.say("How do I fix this KeyError in my Django view?", conversation_id="first")
    kim.say("What is the best way to brew oolong tea?", conversation_id="second")
    tea, django = conversations_of(kim.person())
    with after_a_backup():
        delete_line_and_notes(kim.person(), tea.lookup)
        set_privacy(kim.person(), transcript_days=0), set_privacy(kim.person(), transcript_days=7)
    assert ([line.id for line in conversations_of(kim.person())], Transcript.objects.count()) == ([django.id], 0)


def test_a_job_in_the_backup_does_not_learn_what_was_paused_since(kim, tune, run_jobs):
    tune(clauses_at_once=1)
    kim.call("POST", "/conversations", {"messages": [{"role": "user", "content": "I keep bees. I play the cello."}]})
    with after_a_backup():
        run_jobs()
        pause(kim.person(), UUID(kim.memories()[0]["id"]))
    assert not Job.objects.filter(kind="learn").exists()


def test_an_erasure_holds_with_its_revocations_even_for_someone_the_backup_lacks(kim, other_agent):
    lee = kim.about("lee")
    kim.say("I keep bees")
    with after_a_backup():
        lee.say("I keep bees")
        for each in (kim, lee):
            set_revoked(each.person(), other_agent.agent.id, revoked=True)
            each.call("DELETE")
    for each in (kim, lee):
        assert each.request("POST", "/memories", {"text": "User rows"}).status_code == 409
        assert each.access.profile.revoked == [str(other_agent.agent.id)]
    assert list(Profile.objects.values_list("master_name", flat=True)) == ["", ""]


def test_someone_enrolled_again_starts_afresh_with_their_later_choices(kim):
    kim.say("I keep bees")
    with after_a_backup():
        kim.call("DELETE"), kim.call("PUT")
        set_privacy(kim.person(), ask_first="always", never_remember=["Dana"])
    assert (kim.texts("all"), kim.access.profile.details.privacy.ask_first) == ([], "always")


def test_choices_are_as_the_person_last_left_them_and_no_entry_shows_their_words(kim, other_agent):
    kim.say("I keep bees")
    shop, narrow = other_agent.agent.id, Grant(may_write=False, barred_scenes=["clinic"], default_scene="kiosk")
    with after_a_backup():
        set_privacy(kim.person(), learning_paused=True, never_remember=["Dana"])
        set_grant(kim.person(), shop, narrow)
        person = kim.person()
        set_revoked(person, kim.agent.id, revoked=True), set_revoked(person, kim.agent.id, revoked=False)
        set_revoked(kim.person(), shop, revoked=True)
        delete(kim.person(), UUID(kim.memories()[0]["id"]))
        entries = json.dumps(list(Retraction.objects.values_list("entry", flat=True)))
        assert [word for word in ("Dana", "clinic", "kiosk", "bees", "kim") if word in entries] == []
    profile = kim.access.profile
    assert (profile.details.privacy.learning_paused, profile.details.privacy.never_remember) == (True, ["Dana"])
    assert (profile.details.grants[str(shop)], profile.revoked) == (narrow, [str(shop)])


def test_tokens_work_as_they_last_did(kim):
    made = [make_personal_token(kim.person(), name=name) for name in ("revoked", "rotated", "narrowed")]
    (revoked, _), (rotated, _), (narrowed, _) = made
    with after_a_backup():
        revoke_personal_token(kim.person(), revoked.id)
        new = rotate_personal_token(kim.person(), rotated.id)
        set_scopes(kim.person(), narrowed.id, [Scope.READ])
        rotate_token(kim.agent)
    tokens = [*(token for _agent, token in made), new, kim.token]
    answers = [Api(token, "me").request("POST", "/memories", {"text": "User rows"}).status_code for token in tokens]
    assert answers == [401, 401, 403, 201, 401]


def test_an_agent_that_an_admin_switched_off_stays_off(kim, admin_client):
    with after_a_backup():
        admin_client.post(f"/admin/profiles/agent/{kim.agent.id}/change/", {"name": "Helpdesk"})
    assert kim.request("GET", "/memories").status_code == 401


def test_a_replaced_fact_does_not_come_back_into_use(kim):
    kim.say("I live in Oslo")
    with after_a_backup():
        kim.say("I moved to Porto")
    assert statuses(kim) == {"I live in Oslo": "paused"}


def test_a_new_password_a_switched_off_account_and_a_deleted_one_hold(admin_client):
    ada, bob, cy = (User.objects.create_user(name, password="quiet-harbour-9") for name in ("ada", "bob", "cy"))
    with after_a_backup():
        ada.set_password("green-lantern-4")
        ada.save()
        admin_client.post(f"/admin/profiles/user/{bob.pk}/change/", {"username": "bob"})
        delete_account(cy)
    assert User.objects.get(username="ada").check_password("green-lantern-4")
    assert dict(User.objects.values_list("username", "is_active")) == {"admin": True, "ada": True, "bob": False}


@pytest.mark.parametrize("is_key_kept", [True, False])
def test_a_later_arrivals_deletions_and_subjects_hold_or_the_restore_says_that_they_are_lost(
    kim, ledger_folder, is_key_kept
):
    backup, sequel = transaction.savepoint(), Sequel()
    delete(kim.person(), said(kim, "I keep bees"))
    set_privacy(kim.person(), never_remember=["Dana"])
    flush()
    for entry in ledger.read():
        sequel.add(entry)
    transaction.savepoint_rollback(backup)
    if not is_key_kept:
        shutil.rmtree(ledger_folder / "keys")
    close(Profile(id=UUID(entry["profile"])))
    assert len(replay(sequel)) == (not is_key_kept)
    assert len(kim.say("I keep bees") + kim.say("My sister Dana is a pilot")) == (0 if is_key_kept else 2)


def test_an_erasure_destroys_the_key_beside_the_ledger(kim, ledger_folder):
    delete(kim.person(), said(kim, "I keep bees"))
    flush()
    assert len([*ledger_folder.glob("keys/*")]) == 1
    kim.call("DELETE", "")
    flush()
    assert [*ledger_folder.glob("keys/*")] == []
