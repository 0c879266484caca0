from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from profiles.errors import Forbidden, Missing
from profiles.index.opened import Sharing
from profiles.jobs import queue
from profiles.learning.forgetting import clear
from profiles.memory.privacy.choices import set_privacy
from profiles.models import Job, Profile
from profiles.transfer.importing import import_upload
from profiles.transfer.previewing import preview
from profiles.transfer.surveying import Choice
from profiles.transfer.uploads import SealingUploadHandler, discard, receive, sweep, upload_of
from profiles.vault.sealing import BrokenSeal
from tests.transfer.files import by_person, claude_chat, imported, post, waiting_files

LIST = b"Likes figs\nKeeps bees\nHas type 1 diabetes"


def test_a_forms_file_is_sealed_as_it_arrives(kim, rf):
    person, content = kim.person(), b"Keeps bees\n" * 30_000
    request = rf.post("/privacy/import", {"file": SimpleUploadedFile("bees.txt", content)})
    request.upload_handlers = [SealingUploadHandler(person)]
    upload = upload_of(person, request.FILES["file"].upload.id)
    assert b"Keeps" not in upload.path.read_bytes()
    assert b"".join(upload.chunks()) == content
    upload.path.write_bytes(upload.path.read_bytes()[:-20])
    with pytest.raises(BrokenSeal):
        list(upload.chunks())


def test_only_what_is_ticked_is_imported(kim):
    person = kim.person()
    imported(kim, "Likes figs")
    upload = receive(person, [LIST])
    shown = preview(person, upload)
    assert [(entry.number, entry.is_known) for entry in shown.entries] == [(1, True), (2, False), (3, False)]
    assert (shown.format, shown.asks_sharing, kim.texts()) == ("list", True, ["Likes figs"])
    assert import_upload(person, upload, Choice(ticked=frozenset([2]))).imported == 1
    assert (kim.texts(), waiting_files(person)) == (["Keeps bees", "Likes figs"], [])


@pytest.mark.parametrize("file", [LIST, claude_chat(("I have type 1 diabetes", "2025-01-01"))])
@pytest.mark.parametrize("sharing", Sharing)
def test_the_person_chooses_who_sees_what_is_sensitive(kim, file, sharing):
    assert by_person(kim.person(), file, sharing=sharing).imported
    assert ("diabetes" in kim.exported()) == (sharing == Sharing.ALL)


def test_an_agent_does_not_choose_who_sees(kim, other_agent):
    imported(kim, LIST)
    assert "diabetes" not in other_agent.exported()
    with pytest.raises(Forbidden):
        by_person(kim.access, LIST, sharing=Sharing.ALL)


def test_an_upload_is_only_its_senders(kim):
    upload = receive(kim.person(), [LIST])
    for outsider in (kim.access, kim.about("lee").person()):
        with pytest.raises(Missing):
            upload_of(outsider, upload.id)


def test_an_upload_goes_when_it_is_cancelled_or_abandoned(kim, run_jobs):
    person = kim.person()
    discard(receive(person, [LIST]))
    abandoned = receive(person, [LIST])
    run_jobs()
    assert waiting_files(person) == [abandoned.path]
    Job.objects.filter(id=abandoned.id).update(due_at=timezone.now())
    run_jobs()
    assert waiting_files(person) == []


def test_an_upload_goes_with_its_profile(kim):
    upload = receive(kim.person(), [LIST])
    kim.call("DELETE")
    assert not Profile.objects.get().wrapped_key
    sweep()
    assert not upload.path.exists()


def test_a_large_file_is_a_job_that_gives_way_to_others_and_goes_on(kim, tune, run_jobs, monkeypatch):
    tune(clauses_at_once=2)
    monkeypatch.setattr(queue, "TURN", timedelta(0))
    monkeypatch.setattr(queue, "TURN_TO_SETUP", 0)
    first, second = (post(api, LIST) for api in (kim, kim.about("lee")))
    assert (first.status_code, second.status_code, kim.texts()) == (202, 202, [])
    route = first.headers["Location"].removeprefix(kim.root)
    queue.run(first.json()["job"]["id"])
    assert [kim.call("GET", route)[name] for name in ("status", "done", "total")] == ["running", 1, 3]
    run_jobs()
    job = kim.call("GET", route)
    assert (job["status"], job["report"]["imported"], job["stopped"]) == ("finished", 3, False)
    assert (len(kim.texts()), waiting_files(kim.access)) == (3, [])


def test_a_job_stops_when_its_agent_is_revoked(kim, tune, run_jobs):
    tune(clauses_at_once=2)
    post(kim, LIST)
    person = kim.person()
    Profile.objects.update(revoked=[str(kim.agent.id)])
    run_jobs()
    assert (Job.objects.get(kind="import").report, waiting_files(person)) == ({"stopped": 1, "failure": "refused"}, [])


def test_the_persons_job_has_their_rights_and_their_choice(kim, tune, run_jobs):
    tune(clauses_at_once=1)
    set_privacy(kim.person(), ask_first="always")
    assert by_person(kim.person(), LIST, ticked=frozenset([2, 3]), sharing=Sharing.ALL).job
    run_jobs()
    assert kim.texts() == ["Has type 1 diabetes", "Keeps bees"]


@pytest.mark.parametrize("file", ["Keeps bees", [claude_chat(("I keep bees", "2025-03-02"))]])
def test_after_clearing_only_the_person_can_import_the_same_file_again(kim, file):
    by_person(kim.person(), file)
    for _ in range(2):
        clear(kim.person())
        assert imported(kim, file)["known"] == 1
        assert kim.memories() == []
        assert by_person(kim.person(), file).imported == 1
        assert by_person(kim.person(), file).known == 1
        assert len(kim.memories()) == 1
