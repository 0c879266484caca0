from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from profiles.jobs.queue import enqueue
from profiles.models import Disclosure, Event, Job, SignInLink, Submission
from profiles.upkeep import upkeep

CORRECTION = {"type": "correction", "data": {"original": "let a_b = 1", "corrected": "let aB = 1"}}


@pytest.mark.parametrize(
    ("model", "field", "days"),
    [
        (Disclosure, "at", 180),
        (Event, "occurred_at", 365),
        (Job, "created_at", 7),
        (SignInLink, "expires_at", 0),
        (Submission, "at", 14),
        (Session, "expire_date", 0),
    ],
)
def test_a_row_goes_when_its_time_is_up_and_not_before(kim, signed_in, run_jobs, model, field, days):
    kim.context("What should I cook?")
    kim.call("POST", "/events", CORRECTION)
    signed_in.post("/privacy/resume", {"submission": "once"})
    enqueue("reembed", kim.access.profile), run_jobs()
    Job.objects.filter(kind="scrub").delete()  # it cannot finish inside a test's transaction
    row = model.objects.filter(pk=model.objects.first().pk)
    for age, is_kept in ((days - 1, True), (days + 1, False)):
        row.update(**{field: timezone.now() - timedelta(days=age)})
        upkeep()
        assert row.exists() == is_kept


def test_an_unfinished_job_stays_however_old(kim):
    job = enqueue("reembed", kim.access.enrolled().profile)
    Job.objects.update(created_at=timezone.now() - timedelta(days=400))
    upkeep()
    assert Job.objects.filter(id=job.id).exists()
