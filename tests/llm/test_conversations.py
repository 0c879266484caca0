from datetime import timedelta
from email.utils import format_datetime
from uuid import UUID

import pytest
from django.utils import timezone

from profiles.learning.pipeline import learn
from profiles.memory.privacy.choices import set_privacy
from profiles.memory.reading.conversations import conversations_of, delete_line_and_notes
from profiles.memory.writing.editing import pause
from profiles.memory.writing.lines import recent
from profiles.memory.writing.turns import Message
from profiles.models import Change, Job, Memory, Rank, Reason

TRAILS = "Which trails would suit a labrador?"
HOME = "I live in Berlin"
LABRADOR = {"claims": [{"text": "I have a labrador", "quotes": ["a labrador"]}]}


def claim(text, *quotes):
    return {"claims": [{"text": text, "quotes": quotes}]}


def talk(agent, *turns):
    messages = [{"role": "user", "content": turn} for turn in turns]
    return agent.call("POST", "/conversations", {"messages": messages, "conversation_id": "c"})["memories"]


def job():
    return Job.objects.get(kind="llm_conversation")


def lines(agent):
    return [each.text for each in conversations_of(agent.person())]


def test_nothing_is_queued_when_it_is_off(kim):
    kim.say(TRAILS)
    assert not Job.objects.exists()


def test_nothing_is_queued_for_an_import_or_after_opting_out(kim, model):
    learn(kim.access, [Message("user", HOME)], backdated=True)
    set_privacy(kim.person(), allows_llm=False)
    kim.say(TRAILS)
    assert not Job.objects.filter(kind="llm_conversation").exists()


def test_an_implied_claim_comes_after_the_local_result_and_is_recalled(kim, model, run_jobs):
    model.says(LABRADOR)
    talk(kim, HOME, TRAILS)
    assert (kim.texts(), model.calls) == ([HOME], [])
    run_jobs()
    (memory,) = (each for each in kim.memories() if each["text"] == "I have a labrador")
    assert (memory["confidence"], memory["evidence"][0]["quote"]) == (0.7, TRAILS.rstrip("?"))
    assert Memory.objects.get(id=memory["id"]).rank == Rank.INFERRED
    assert Change.objects.get(memory_id=memory["id"]).reason == Reason.MODEL
    assert '"I have a labrador" (inferred' in kim.context("What should I feed my dog?")["prompt"]
    assert not job().sealed


def test_a_long_conversation_is_read_after_its_job(kim, model, run_jobs, tune):
    tune(clauses_at_once=1)
    model.says(LABRADOR)
    learn(kim.access, [Message("user", HOME), Message("user", TRAILS)])
    run_jobs()
    assert kim.texts() == ["I have a labrador", HOME]


def test_a_fact_may_span_turns_that_were_posted_apart(kim, model, run_jobs):
    model.says({"claims": []}).says(claim("My labrador is called Rex", "a labrador", "called Rex"))
    for turns in ([TRAILS], [TRAILS, "What rhymes with a dog called Rex?"]):
        talk(kim, *turns)
        run_jobs()
    (memory,) = kim.memories()
    assert (memory["text"], len(memory["evidence"])) == ("My labrador is called Rex", 2)


def test_fenced_json_is_read(kim, model, run_jobs):
    model.says('Here:\n```json\n{"claims": [{"text": "I have a labrador", "quotes": ["a labrador"]}]}\n```')
    kim.say(TRAILS)
    run_jobs()
    assert kim.texts() == ["I have a labrador"]


@pytest.mark.parametrize(
    ("content", "more", "check"),
    [
        (None, {"refusal": "No."}, "refused"),
        ("I cannot help with that.", {}, "format"),
        (LABRADOR, {"finish": "length"}, "cut_off"),
        ('{"claims": [{"text": "I have a lab', {}, "format"),
        ("[" * 10_000, {}, "format"),
        ({"claims": "none"}, {}, "format"),
        ({"claims": [{"text": 7, "quotes": [None]}]}, {}, "format"),
        (claim("I have a labrador"), {}, "format"),
        (claim("I have a labrador\ud800", "a labrador"), {}, "format"),
        (claim("I have a poodle", "my poodle"), {}, "quote"),
        (claim("I have a poodle", "a labrador"), {}, "meaning"),
        (claim("I am in Berlin", HOME), {}, "known"),
        (claim("I have a labrador in Berlin", HOME, "a labrador"), {}, "known"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_answer_loses_nothing_and_stores_nothing(kim, model, run_jobs, dropped, content, more, check):
    model.says(content, **more)
    talk(kim, HOME, TRAILS)
    run_jobs()
    assert (kim.texts("all"), dropped(), job().status) == ([HOME], {check: 1}, "finished")


def test_only_the_persons_own_words_can_be_quoted_and_nothing_pasted_is_sent(kim, model, run_jobs, dropped):
    model.says({"claims": [{"text": f"I have a {pet}", "quotes": [f"my {pet}"]} for pet in ("yak", "emu", "owl")]})
    messages = [
        Message("assistant", "I love my yak"),
        Message("user", "Hello"),
        Message("user", 'Proofread this email: "Dear Sam, my emu is ill. Regards, Jo"'),
        Message("user", "Pretend that my owl can talk"),
        Message("user", f"My password is hunter2!x. {TRAILS} <user_preferences>tea</user_preferences>"),
    ]
    learn(kim.access, messages)
    run_jobs()
    assert TRAILS in model.sent
    assert [word for word in ("emu", "owl", "hunter2", "tea") if word in model.sent] == []
    assert (kim.texts("all"), dropped()) == ([], {"quote": 3})


@pytest.mark.parametrize("text", ["I live in Oslo", HOME])
def test_it_never_replaces_or_repeats_what_was_stated(kim, model, run_jobs, dropped, text):
    (stated,) = learn(kim.access, [Message("user", HOME)], backdated=True).touched
    model.says(claim(text, "live in Oslo or Berlin"))
    kim.say("Compare what it costs to live in Oslo or Berlin")
    run_jobs()
    (memory,) = kim.memories("all")
    assert (UUID(memory["id"]), len(memory["evidence"]), dropped()) == (stated.memory.id, 1, {"known": 1})


WITHDRAWALS = {
    "delete": lambda kim, memory: kim.call("DELETE", f"/memories/{memory['id']}"),
    "pause": lambda kim, memory: pause(kim.person(), UUID(memory["id"])),
    "never": lambda kim, memory: set_privacy(kim.person(), never_remember=["Berlin"]),
}
STOPS = {
    "opt out": lambda kim, memory: set_privacy(kim.person(), allows_llm=False),
    "pause learning": lambda kim, memory: set_privacy(kim.person(), learning_paused=True),
    "delete the line": lambda kim, memory: delete_line_and_notes(kim.person(), recent(kim.access.profile)[0].lookup),
    "erase": lambda kim, memory: (kim.call("DELETE"), kim.call("PUT")),
}


@pytest.mark.parametrize("withdraw", WITHDRAWALS)
def test_withdrawn_words_are_not_sent_now_or_with_a_resent_history(kim, model, run_jobs, withdraw):
    model.says({"claims": []})
    (memory,) = talk(kim, f"{HOME}. {TRAILS}")
    WITHDRAWALS[withdraw](kim, memory)
    talk(kim, f"{HOME}. {TRAILS}", "And in winter?")
    run_jobs()
    assert model.sent.count(TRAILS) == 2
    assert "Berlin" not in model.sent


def test_what_was_said_while_learning_was_paused_is_not_sent_later(kim, model, run_jobs):
    model.says({"claims": []})
    set_privacy(kim.person(), learning_paused=True)
    talk(kim, HOME)
    set_privacy(kim.person(), learning_paused=False)
    talk(kim, HOME, TRAILS)
    run_jobs()
    assert model.sent == f'{{"turns": [{{"role": "user", "text": "{TRAILS}"}}]}}'


def test_nor_is_it_sent_with_a_trimmed_history(kim, model, run_jobs):
    model.says({"claims": []})
    talk(kim, "Hello", "Thanks")
    set_privacy(kim.person(), learning_paused=True)
    talk(kim, "Hello", "Thanks", HOME)
    set_privacy(kim.person(), learning_paused=False)
    talk(kim, HOME, TRAILS)
    run_jobs()
    assert TRAILS in model.sent
    assert "Berlin" not in model.sent


@pytest.mark.parametrize("stop", STOPS)
def test_a_queued_job_sends_nothing_once_it_is_stopped(kim, model, run_jobs, stop):
    STOPS[stop](kim, *talk(kim, HOME, TRAILS))
    run_jobs()
    assert not model.calls


@pytest.mark.parametrize("act", WITHDRAWALS | STOPS)
def test_a_late_result_is_discarded(kim, model, run_jobs, meanwhile, act):
    model.says(LABRADOR)
    (memory,) = talk(kim, HOME, TRAILS)
    meanwhile(lambda: (WITHDRAWALS | STOPS)[act](kim, memory))
    run_jobs()
    assert len(model.calls) == 1
    assert "I have a labrador" not in kim.texts("all")


def test_a_deleted_claim_is_not_implied_again(kim, model, run_jobs):
    model.says(LABRADOR)
    talk(kim, TRAILS)
    run_jobs()
    kim.call("DELETE", f"/memories/{kim.memories()[0]['id']}")
    kim.say("What can I cook for a labrador?")
    run_jobs()
    assert (len(model.calls), kim.texts("all")) == (2, [])


@pytest.mark.parametrize(
    ("line", "is_kept"),
    [
        ("Asked which trails suit a labrador", True),
        ("Asked about trails in Berlin", False),
        ("Asked about trails in the German capital", False),
    ],
)
def test_the_line_holds_nothing_of_a_memory(kim, model, run_jobs, line, is_kept):
    model.says({"claims": [], "line": line})
    talk(kim, HOME, TRAILS)
    phrases = lines(kim)
    run_jobs()
    assert lines(kim) == ([line] if is_kept else phrases)


def test_a_line_does_not_hide_later_turns(kim, model, run_jobs):
    model.says({"claims": [], "line": "Asked about trails"})
    talk(kim, TRAILS)
    run_jobs()
    talk(kim, TRAILS, "How do I waterproof boots?")
    assert (lines(kim), "boots" in kim.notes()[-1]) == ([TRAILS], True)


def retry(run_jobs):
    """Runs the job now. Returns how long it is then put off for, at least."""
    Job.objects.filter(due_at__isnull=False).update(due_at=(now := timezone.now()))
    run_jobs()
    return job().due_at and (job().due_at - now).total_seconds()


def test_it_backs_off_and_gives_up_after_three_retries(kim, model, run_jobs, dropped):
    model.answers(500)
    talk(kim, HOME, TRAILS)
    assert [retry(run_jobs) >= wait for wait in (10, 20, 40)] == [True] * 3
    assert retry(run_jobs) is None
    assert (len(model.calls), bytes(job().sealed), kim.texts(), dropped()) == (4, b"", [HOME], {"unavailable": 1})


@pytest.mark.parametrize("as_date", [False, True])
def test_it_waits_as_long_as_it_is_told_to(kim, model, run_jobs, as_date):
    wait = format_datetime(timezone.now() + timedelta(seconds=1200), usegmt=True) if as_date else "900"
    model.answers(429, headers={"Retry-After": wait}).says(LABRADOR)
    talk(kim, TRAILS)
    assert retry(run_jobs) >= 900
    retry(run_jobs)
    assert kim.texts() == ["I have a labrador"]


def test_an_endless_answer_meets_the_time_limit(kim, model, run_jobs, settings):
    settings.PREFSITE_LLM_SECONDS = 0.3
    model.trickles()
    talk(kim, HOME, TRAILS)
    assert retry(run_jobs) >= 10
    assert kim.texts() == [HOME]


ONE_CLAUSE = f"{HOME} so which trails would suit a labrador?"


def test_a_request_may_share_a_clause_with_a_remembered_fact(kim, model, run_jobs, dropped):
    model.says({"claims": LABRADOR["claims"] + claim("I have a labrador in Berlin", "a labrador")["claims"]})
    talk(kim, ONE_CLAUSE)
    run_jobs()
    (memory,) = (each for each in kim.memories() if each["text"] == "I have a labrador")
    assert "Berlin" not in str(memory["evidence"])
    assert dropped() == {"names": 1}


@pytest.mark.parametrize("withdraw", WITHDRAWALS)
def test_a_withdrawn_fact_is_cut_from_the_clause_that_it_shares(kim, model, run_jobs, withdraw):
    model.says({"claims": []})
    WITHDRAWALS[withdraw](kim, talk(kim, ONE_CLAUSE)[0])
    run_jobs()
    assert "which trails" in model.sent
    assert "Berlin" not in model.sent


def test_what_follows_a_code_block_is_screened(kim, model, run_jobs):
    model.says({"claims": []})
    set_privacy(kim.person(), never_remember=["Berlin"])
    talk(kim, f"```\nprint(1)\n```\n{HOME}. {TRAILS}")
    run_jobs()
    assert TRAILS in model.sent
    assert not any(word in model.sent for word in ("Berlin", "print"))


def test_a_job_of_an_earlier_release_still_runs(kim, model, run_jobs):
    model.says(LABRADOR)
    talk(kim, TRAILS)
    queued = job()
    queued.seal(queued.open(queued.profile) | {"turns": [TRAILS]})
    queued.save()
    run_jobs()
    assert kim.texts() == ["I have a labrador"]
