"""Prometheus metrics. Every label is a word from the code, never one from a request."""

import os
from collections.abc import Iterator
from secrets import compare_digest

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Counter, Histogram, ProcessCollector
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.exposition import generate_latest
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from profiles.jobs.backlog import backlog

SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30)


class Jobs(Collector):
    """Read from the database, so any web process reports on all the workers."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        jobs = backlog()
        yield GaugeMetricFamily("prefsite_jobs_due", "Jobs that wait for a worker.", jobs.due)
        yield GaugeMetricFamily("prefsite_jobs_failing", "Unfinished jobs that have needed another try.", jobs.failing)
        yield GaugeMetricFamily("prefsite_job_delay_seconds", "The longest that a job has been due.", jobs.delay)


_registry = CollectorRegistry()
_registry.register(Jobs())
_requests = Counter("prefsite_requests", "Requests answered.", ["method", "route", "status"], registry=None)
_latency = Histogram("prefsite_request_seconds", "Time to answer.", ["method", "route"], registry=None, buckets=SECONDS)
if "PROMETHEUS_MULTIPROC_DIR" in os.environ:  # several processes share the port, and whichever answers counts for all
    MultiProcessCollector(_registry)  # type: ignore[no-untyped-call]
else:
    _registry.register(_requests)
    _registry.register(_latency)
    ProcessCollector(registry=_registry)


def count_request(method: str, route: str, status: int, seconds: float) -> None:
    _requests.labels(method, route, status).inc()
    _latency.labels(method, route).observe(seconds)


@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if not (token := settings.PREFSITE_METRICS_TOKEN):
        raise Http404
    if not compare_digest(request.headers.get("Authorization", "").encode(), f"Bearer {token}".encode()):
        refusal = "Send PREFSITE_METRICS_TOKEN as a bearer token.\n"
        return HttpResponse(refusal, "text/plain", 401, headers={"WWW-Authenticate": "Bearer"})
    return HttpResponse(generate_latest(_registry), CONTENT_TYPE_LATEST)
