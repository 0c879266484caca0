"""A pasted log costs little, and hides nothing that the person wrote around it. The logs are invented."""

import pytest

from benchmarks.logs import log
from profiles.language import secrets
from profiles.language.logs import logs_in
from profiles.language.network import Network
from profiles.memory.privacy.choices import set_privacy
from profiles.memory.privacy.transcripts import transcripts_of
from profiles.models import Job

LOG, OTHER_LOG = log(20_000), log(20_000, seed=1)
PLACES = {
    "before": f"{{}}\n{LOG}",
    "after": f"{LOG}\n{{}}",
    "between": f"Here is the log:\n\n{LOG}\n\n{{}}\n\n{OTHER_LOG}\n\nWhy?",
    "on its last line": f"{LOG}\n{LOG.splitlines()[3]} {{}}",
    "after an odd line": f"{LOG}\n2026-03-14 09:59:59,000 FATAL [main] Out of memory\n{{}}",
}


@pytest.fixture(params=PLACES)
def around(request):
    return PLACES[request.param].format


def test_ten_times_the_log_takes_the_reader_no_longer(kim, monkeypatch):
    windows, states = [], Network._states
    monkeypatch.setattr(Network, "_states", lambda *given: windows.append(1) or states(*given))
    counts = []
    for size in (20_000, 200_000):
        windows.clear()
        assert kim.about(str(size)).chat(f"Why does this fail?\n{log(size)}")["job"] is None
        counts.append(len(windows))
    assert 0 < min(counts) <= max(counts) <= 6


def test_a_log_is_searched_for_secrets_once_however_often_it_is_resent(kim, monkeypatch):
    searched, find = [], secrets._find
    monkeypatch.setattr(secrets, "_find", lambda text: searched.append(len(text)) or find(text))
    for later in ([], ["It timed out.", "Why?"]):
        kim.chat(LOG, *later, conversation_id="c")
    assert searched.count(len(LOG)) == 1


@pytest.mark.parametrize("fact", ["I'm allergic to peanuts", "我对花生过敏"])
def test_a_fact_is_learnt(kim, around, fact):
    kim.say(around(fact))
    assert kim.texts() == [fact]


def test_a_request_to_forget_is_heard(kim, around):
    [bees] = kim.say("I keep bees")
    assert kim.chat(around("Please forget that I keep bees."))["forgotten"] == [bees["id"]]


def test_a_request_to_withhold_is_heard(kim, around):
    set_privacy(kim.person(), transcript_days=7)
    kim.say(around("Don't save this, but I have asthma."))
    assert (kim.texts("all"), kim.notes(), transcripts_of(kim.person())) == ([], [], [])


def test_secrets_are_dropped_from_the_lines_that_are_passed_over(kim):
    set_privacy(kim.person(), transcript_days=7)
    lines = "\n".join(f"09:00:{n:02} INFO sign-in password=hunter{n}x" for n in range(50))
    for conversation in "ab":
        assert kim.chat(f"{LOG}\n{lines}", conversation_id=conversation)["redacted"] == ["password"]
    assert [("hunter" in turn.text, LOG.strip() in turn.text) for turn in transcripts_of(kim.person())] == [
        (False, True)
    ] * 2


def test_a_log_that_is_screened_for_a_transcript_goes_to_a_job(kim):
    set_privacy(kim.person(), transcript_days=7, never_remember=["my health"])
    kim.chat(LOG)
    assert Job.objects.filter(kind="learn").exists()


@pytest.mark.parametrize(
    "line",
    ["I ran {} km on 2026-03-14", "我在 2026-03-14 跑了 {} 公里", "Keeps bees in hive number {}", "Don't save this."],
)
def test_sentences_are_never_passed_over(line):
    prose = "\n".join(map(line.format, range(90)))
    assert logs_in(prose) == []


def test_a_log_teaches_nothing_and_leaves_no_note(kim):
    kim.say("\n".join(f"2026-03-14 09:00:{n:02} INFO user {n} likes dark mode" for n in range(60)))
    assert (kim.texts("all"), kim.notes()) == ([], [])
