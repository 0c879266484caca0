"""Whose job is next. Agents take turns at the workers, and so do the people of each agent."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Case, Min, QuerySet, When
from django.utils import timezone

from profiles.models import Job

MOST_COMPARED, MOST_REMEMBERED = 100, 1000

one_at_a_time: set[str] = set()
"""The kinds of job that are long and cannot give way. Each gets one of a process's threads, however many are due."""

_choosing = threading.Lock()
_at_work: dict[UUID, str] = {}
"""The kind of each job that is running, by person."""
_last_turns: dict[UUID | None, datetime] = {}
"""Of agents and of people. Each process keeps its own, which is fair enough when there are several."""


@contextmanager
def next_job() -> Iterator[UUID | None]:
    """Meanwhile this process starts no other job of that person's, so that one person cannot fill its threads."""
    with _choosing:
        job = _choose()
        if job:
            _at_work[job.profile_id] = job.kind
    try:
        yield job.id if job else None
    finally:
        with _choosing:
            if job:
                del _at_work[job.profile_id]
                _note_turn(job.profile_id)


def _choose() -> Job | None:
    # Anyone can make more personal tokens, so those share one turn with the work that no agent asked for.
    due = (
        Job.objects.filter(due_at__lte=timezone.now())
        .exclude(profile_id__in=[*_at_work])
        .exclude(kind__in=one_at_a_time.intersection(_at_work.values()))
        .annotate(sender=Case(When(agent__owner=None, then="agent_id")))
    )
    for sender in _longest_waiting(due, "sender"):
        _note_turn(sender)
        sent = due.filter(sender=sender)
        for person in _longest_waiting(sent, "profile_id"):
            return sent.filter(profile_id=person).order_by("due_at").only("profile_id", "kind").first()
    return None


def _longest_waiting(jobs: QuerySet[Job], field: str) -> list[Any]:
    """Each has waited since their oldest job fell due, or since their last turn if that is later."""
    oldest = dict(jobs.values_list(field).annotate(since=Min("due_at")).order_by("since")[:MOST_COMPARED])
    return sorted(oldest, key=lambda whose: max(oldest[whose], _last_turns.get(whose, oldest[whose])))


def _note_turn(whose: UUID | None) -> None:
    _last_turns.pop(whose, None)
    _last_turns[whose] = timezone.now()
    if len(_last_turns) > MOST_REMEMBERED:
        del _last_turns[next(iter(_last_turns))]
