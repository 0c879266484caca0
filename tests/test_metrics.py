from datetime import timedelta

from django.utils import timezone

from profiles.jobs import queue
from profiles.models import Job


def test_jobs_that_are_due_and_jobs_that_fail_are_counted(client, settings, kim):
    settings.PREFSITE_METRICS_TOKEN = "for-prometheus"
    profile = kim.access.enrolled().profile
    broken, *_ = (queue.enqueue("of no known kind", profile) for _ in range(3))
    for _ in range(2):
        Job.objects.update(due_at=timezone.now() - timedelta(hours=1))
        queue.run(broken.id)
    lines = client.get("/metrics", headers={"Authorization": "Bearer for-prometheus"}).text.splitlines()
    figures = dict(line.split() for line in lines if line.startswith("prefsite_job"))
    assert (figures["prefsite_jobs_due"], figures["prefsite_jobs_failing"]) == ("2.0", "1.0")
    assert float(figures["prefsite_job_delay_seconds"]) >= 3600
