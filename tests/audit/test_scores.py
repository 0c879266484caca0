from dataclasses import replace
from datetime import timedelta
from uuid import UUID

import pytest
from celery import current_app
from django.utils import timezone

from audit.models import ProfileQuality, Snapshot
from audit.quality.faults import Fault
from audit.quality.scores import Part, Score, scores
from audit.quality.snapshots import score_profile
from audit.tasks import score_site_if_due
from profiles.conf import reader
from profiles.index.cache import index_of
from profiles.memory.writing.drafting import draft
from profiles.memory.writing.remembering import note_origin
from profiles.memory.writing.writer import writing
from profiles.models import Action, Disclosure, Profile, Question


def hold(api, text, action=Action.ADDED, **fields):
    """Stores a memory without settling it, as if it had slipped past the comparison."""
    memory = draft(api.access, reader().statement(text), note_origin(api.access))
    with writing(api.access) as writer:
        return writer.save(replace(memory, **fields), action).id


def score_of(api, memory_id):
    profile = api.access.profile
    return scores(profile, index_of(profile).all())[UUID(str(memory_id))]


def days_ago(days):
    return timezone.now() - timedelta(days=days)


@pytest.mark.parametrize(("part", "weight"), list(zip(Part, (0.30, 0.20, 0.20, 0.15, 0.15), strict=True)))
def test_each_part_has_its_weight(part, weight):
    assert Score({each: each == part for each in Part}, set()).total == pytest.approx(weight)


def test_a_short_complete_fact_is_complete(kim):
    score = score_of(kim, kim.say("I'm vegan")[0]["id"])
    assert list(score.parts.values()) == [0.9, 1, 1, 1, 0.25]
    assert score.faults == []


def test_a_note_that_leans_on_its_context_is_not(kim):
    assert score_of(kim, hold(kim, "I love it")).parts[Part.COMPLETENESS] < 1


@pytest.mark.parametrize(
    ("texts", "faults", "consistency"),
    [
        (("I live in Berlin", "I live in Munich"), [Fault.CONTRADICTION], 0),
        (("I keep bees", "I keep bees."), [Fault.DUPLICATE], 0.5),
        (("I'm allergic to peanuts", "I'm allergic to shellfish"), [], 1),
    ],
)
def test_consistency_follows_the_comparison_of_claims(kim, texts, faults, consistency):
    for memory_id in [hold(kim, text) for text in texts]:
        score = score_of(kim, memory_id)
        assert (score.faults, score.parts[Part.CONSISTENCY]) == (faults, consistency)


def test_a_pair_that_the_person_has_settled_is_no_fault(kim):
    one, other = hold(kim, "I live in Berlin"), hold(kim, "I live in Munich")
    Question.objects.create(
        profile=kim.access.profile, kind="conflict", memory_id=other, rival_id=one, answered_at=timezone.now()
    )
    assert score_of(kim, one).faults == []


def test_a_memory_is_outdated_from_180_days_unless_confirmed(kim):
    assert score_of(kim, hold(kim, "I keep bees", said_at=days_ago(179))).faults == []
    old = score_of(kim, hold(kim, "I play the cello", said_at=days_ago(180)))
    assert (old.faults, old.parts[Part.TIMELINESS]) == ([Fault.OUTDATED], 0.5)
    assert score_of(kim, hold(kim, "I drive a van", Action.CONFIRMED, said_at=days_ago(400))).faults == []


@pytest.mark.parametrize(("confidence", "faults"), [(0.4, []), (0.39, [Fault.LOW_CONFIDENCE])])
def test_confidence_is_low_under_four_tenths(kim, confidence, faults):
    assert score_of(kim, hold(kim, "I keep bees", base_confidence=confidence)).faults == faults


def test_relevance_rises_with_use_and_follows_feedback(kim):
    memory_id = kim.say("I prefer short answers")[0]["id"]
    for _ in range(5):
        kim.context("What is a monad?")
    assert score_of(kim, memory_id).parts[Part.RELEVANCE] == 0.75
    Disclosure.objects.update(helpful=False)
    assert score_of(kim, memory_id).parts[Part.RELEVANCE] == pytest.approx((1 + 1 / 7) / 2)


def test_a_profile_with_nothing_in_use_has_no_score(kim):
    memory_id = hold(kim, "I keep bees")
    score_profile(kim.access.profile)
    assert ProfileQuality.objects.get().memories == 1
    kim.call("DELETE", f"/memories/{memory_id}")
    score_profile(kim.access.profile)
    assert not ProfileQuality.objects.exists()


def test_the_daily_task_scores_everyone_once_and_goes_on_past_a_failure(kim, tune, monkeypatch):
    monkeypatch.setitem(current_app.conf, "task_always_eager", True)
    tune(consolidation_batch=1)
    pair = sorted(str(hold(kim, f"I live in {town}")) for town in ("Berlin", "Munich"))
    hold(kim.about("lee"), "I keep bees")
    hold(kim.about("broken"), "I keep hens")
    Profile.objects.filter(id=kim.about("broken").access.profile.id).update(wrapped_key=b"")

    score_site_if_due()
    figures = Snapshot.objects.get().figures
    assert (figures["profiles"], figures["memories"], figures["contradiction"]) == (2, 3, 1)
    assert figures["consistency"] == pytest.approx(1 / 3)
    assert ProfileQuality.objects.order_by("score").first().faults == {"contradiction": [pair]}

    hold(kim, "I play the cello")
    score_site_if_due()
    assert Snapshot.objects.get().figures == figures


def test_scoring_is_scheduled_from_the_quiet_hour(settings):
    entry = current_app.conf.beat_schedule["score-quality"]
    assert entry["task"] == score_site_if_due.name
    assert min(entry["schedule"].hour) == settings.PREFSITE_QUIET_HOUR
