from dataclasses import replace
from uuid import uuid4

import pytest
from celery import current_app
from django.utils import timezone

from consolidation.models import Run
from consolidation.running import queue_consolidation
from consolidation.tasks import consolidate_changed, consolidate_grown
from profiles.jobs import queue
from profiles.memory.writing.writer import writing
from profiles.models import Job


@pytest.fixture
def grow(kim, hold):
    """Adds memories that no strategy will join, since each has a scene of its own."""
    model = hold("I keep bees")

    def grow(count):
        with writing(kim.access) as writer:
            for _ in range(count):
                memory = model.saying(scenes=frozenset([uuid4().hex]))
                writer.save(replace(memory, id=uuid4(), evidence=(), created_at=timezone.now()))

    return grow


@pytest.fixture
def runs_after(run_jobs):
    def runs_after(task):
        task()
        task()
        run_jobs()
        return list(Run.objects.values_list("trigger", flat=True))

    return runs_after


def test_both_tasks_are_scheduled_and_one_daily_at_the_quiet_hour(settings):
    schedules = {entry["task"]: entry["schedule"] for entry in current_app.conf.beat_schedule.values()}
    nightly = schedules[consolidate_changed.name]
    assert (nightly.hour, nightly.minute, len(nightly.day_of_week)) == ({settings.PREFSITE_QUIET_HOUR}, {0}, 7)
    assert {consolidate_grown.name, "profiles.tasks.send_due_jobs"} <= set(schedules)


def test_the_night_takes_changed_profiles_with_ten_memories(grow, runs_after):
    grow(8)
    assert runs_after(consolidate_changed) == []
    grow(1)
    assert runs_after(consolidate_changed) == ["schedule"]
    assert runs_after(consolidate_changed) == ["schedule"]
    grow(1)
    assert runs_after(consolidate_changed) == ["schedule"] * 2


def test_passing_a_thousand_starts_one_run(grow, runs_after):
    grow(999)
    assert runs_after(consolidate_grown) == []
    grow(1)
    assert runs_after(consolidate_grown) == ["size"]
    grow(1)
    assert runs_after(consolidate_grown) == ["size"]


def test_a_job_that_is_repeated_after_its_run_makes_no_other(kim, grow):
    job = queue_consolidation(kim.access.profile, Run.Trigger.ADMIN)
    for _ in range(2):
        Job.objects.update(due_at=timezone.now(), sealed=job.sealed)
        queue.run(job.id)
    assert Run.objects.count() == 1
