"""Fair shares, resends and the last attempt. Work is counted in turns and tries."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from consolidation.models import Run
from consolidation.running import queue_consolidation
from prefsite.celery import app
from profiles.access.tokens import make_personal_token
from profiles.jobs import queue, sharing
from profiles.learning import pipeline
from profiles.models import Job, Scope
from profiles.transfer import importing
from tests.transfer.files import post

HOBBIES = ["I keep bees", "I play the cello", "I collect stamps", "I like figs"]
LONG = ". ".join(HOBBIES)


@pytest.fixture(autouse=True)
def _a_step_a_turn(monkeypatch, tune):
    tune(clauses_at_once=1)
    monkeypatch.setattr(queue, "TURN", timedelta(0))
    monkeypatch.setattr(queue, "TURN_TO_SETUP", 0)


def long_job(api, text=LONG, **fields):
    return api.chat(text, **fields)["job"]["id"]


def turns_until_finished(job):
    turns = 0
    while Job.objects.get(id=job).due_at:
        assert queue.run_next()
        turns += 1
    return turns


def try_again(job):
    Job.objects.filter(id=job).exclude(due_at=None).update(due_at=timezone.now())
    queue.run(job)
    return Job.objects.get(id=job)


def test_a_person_with_many_long_jobs_gets_every_other_turn(kim):
    for number in range(5):
        long_job(kim, conversation_id=str(number))
    assert turns_until_finished(long_job(kim.about("lee"))) == 2 * len(HOBBIES)


def test_an_agent_with_many_people_gets_every_other_turn(kim, other_agent):
    for number in range(5):
        long_job(kim.about(str(number)))
    assert turns_until_finished(long_job(other_agent)) == 2 * len(HOBBIES)


def test_more_personal_tokens_win_no_more_turns(kim):
    person = kim.person()
    for number in range(5):
        agent, _token = make_personal_token(person, name=str(number), scopes=list(Scope))
        queue.enqueue("forget", person.profile, agent=agent)
    assert turns_until_finished(queue.enqueue("forget", kim.about("lee").person().profile).id) == 2


def test_one_person_holds_one_thread(kim):
    first, _second = (long_job(kim, conversation_id=name) for name in "ab")
    lees = long_job(kim.about("lee"))
    with sharing.next_job() as one, sharing.next_job() as another, sharing.next_job() as third:
        assert (str(one), str(another), third) == (first, lees, None)


def test_a_nights_consolidations_hold_one_thread_between_them(kim):
    first, second = (queue_consolidation(kim.about(name).person().profile, Run.Trigger.SCHEDULE).id for name in "ab")
    learning = long_job(kim)
    with sharing.next_job() as one, sharing.next_job() as another, sharing.next_job() as third:
        assert ({str(one), str(another)}, third) == ({str(first), learning}, None)
    for job in (first, second):
        turns_until_finished(job)
    assert Run.objects.exclude(finished_at=None).count() == 2


def test_a_job_that_is_alone_is_done_in_one_turn(kim):
    assert (turns_until_finished(long_job(kim)), kim.texts()) == (1, sorted(HOBBIES))


@pytest.mark.parametrize("conversation_id", ["c", None])
def test_a_resend_is_not_queued_again_and_a_later_turn_does_not_wait(kim, conversation_id):
    job = long_job(kim, conversation_id=conversation_id)
    assert long_job(kim, conversation_id=conversation_id) == job
    later = kim.chat(LONG, "Noted.", "I'm vegan", conversation_id=conversation_id)
    assert (later["job"], kim.texts(), Job.objects.count()) == (None, ["I'm vegan"], 1)


def test_no_later_turn_overtakes_a_request_to_withhold_it(kim):
    turns = [LONG, "Noted.", "Off the record"]
    first = kim.chat(*turns, conversation_id="c")["job"]["id"]
    later = kim.chat(*turns, "Go on.", "I have asthma", conversation_id="c")["job"]["id"]
    assert try_again(later).done == 0
    assert [try_again(job).status for job in (first, later)] == ["finished"] * 2
    assert kim.texts("all") == sorted(HOBBIES)


def test_at_the_memory_limit_a_job_fails_at_once_and_can_be_sent_again(kim, tune, run_jobs):
    tune(most_memories=2)
    job = long_job(kim, conversation_id="c")
    run_jobs()
    said = kim.call("GET", f"/jobs/{job}")
    assert (said["status"], said["done"], said["error"]["reason"]) == ("failed", 2, "full")
    assert ("memory is full" in said["error"]["detail"], bytes(Job.objects.get(id=job).sealed)) == (True, b"")
    tune(most_memories=10)
    assert long_job(kim, conversation_id="c") != job
    run_jobs()
    assert kim.texts() == sorted(HOBBIES)


def test_a_fault_is_tried_so_many_times_and_its_words_are_not_told(kim, monkeypatch):
    job, tries = long_job(kim), []
    monkeypatch.setattr(pipeline, "read", lambda *step: tries.append(1) or int(LONG))
    for _ in range(queue.MOST_TRIES + 3):
        row = try_again(job)
    said = kim.call("GET", f"/jobs/{job}")
    assert (len(tries), said["status"], said["error"]["reason"]) == (queue.MOST_TRIES, "failed", "error")
    assert "bees" not in f"{said} {row.report}"


def test_a_job_that_kills_its_worker_has_a_last_attempt_too(kim, monkeypatch):
    def die(*step):
        raise SystemExit

    job = long_job(kim)
    monkeypatch.setattr(pipeline, "read", die)
    for _ in range(queue.MOST_TRIES):
        with pytest.raises(SystemExit):
            try_again(job)
    assert try_again(job).status == "failed"


def test_waiting_and_giving_way_use_up_no_tries(kim, monkeypatch):
    monkeypatch.setattr(queue, "MOST_TRIES", 1)
    learning = long_job(kim)
    waiting = queue.enqueue("forget", kim.access.profile).id
    long_job(kim.about("lee"))
    assert [try_again(waiting).status for _ in HOBBIES] == ["running"] * 4
    assert [try_again(learning).status for _ in HOBBIES] == [*["running"] * 3, "finished"]
    assert try_again(waiting).status == "finished"


def test_an_import_says_that_it_failed_in_the_api_and_on_its_page(kim, signed_in, monkeypatch):
    job = post(kim, {"interests": HOBBIES}).json()["job"]["id"]
    monkeypatch.setattr(importing, "keep", lambda *item: 1 / 0)
    for _ in range(queue.MOST_TRIES + 1):
        try_again(job)
    said = kim.call("GET", f"/import/{job}")
    assert (said["status"], said["stopped"], said["error"]["reason"]) == ("failed", True, "error")
    Job.objects.update(agent=None)
    page = signed_in.get(reverse("import-progress", args=[job])).text
    assert f"The import failed. {said['error']['detail']}" in page


def test_every_tick_expires():
    app.loader.import_default_modules()
    app.finalize()
    expiries = {name: entry.get("options", {}).get("expires") for name, entry in app.conf.beat_schedule.items()}
    assert (len(expiries), all(expiries.values())) == (5, True)
