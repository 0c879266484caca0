"""What all of the model's jobs share: consent, the call, retries, and counting what is dropped."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.utils import timezone

from profiles.access.reach import Access, for_job
from profiles.errors import Refusal
from profiles.jobs import queue
from profiles.llm.completions import json_object
from profiles.llm.endpoint import complete, is_on_for
from profiles.llm.interface import Check, Dropped, Schema, Unavailable
from profiles.memory.writing.writer import Writer, writing
from profiles.models import Job, Scope, Tally

RETRIES = 3
FIRST_WAIT = 10
FENCED = re.compile(r"```(?:json)?(.*?)```", re.DOTALL)


def handles(kind: str) -> Callable[[queue.Work], queue.Work]:
    """Registers work that may be given up, since the local result is stored already."""

    def register(work: queue.Work) -> queue.Work:
        @queue.handles(kind)
        def attempt(job: Job) -> None:
            # A refusal means that the profile was erased, or the agent revoked.
            with counting_drops(), suppress(Refusal):
                if job.attempts > 1 + RETRIES:
                    raise Dropped(Check.UNAVAILABLE)
                work(job)

        return attempt

    return register


def is_wanted(access: Access) -> bool:
    return is_on_for(access.profile) and not access.profile.details.privacy.learning_paused and access.may(Scope.WRITE)


@contextmanager
def consenting(job: Job) -> Iterator[Writer]:
    """Enter before the call and again after it, since the person may change their mind at any time."""
    with writing(for_job(job)) as writer:
        if not is_wanted(writer.access):
            raise Dropped(Check.STALE)
        yield writer


@contextmanager
def counting_drops() -> Iterator[None]:
    try:
        yield
    except Dropped as dropped:
        Tally.add("dropped", by="check", name=dropped.check)


def consult(job: Job, instructions: str, material: dict[str, Any], schema: Schema) -> dict[str, Any]:
    """JSON both ways, so that a person's words stay data."""
    _hold(job, queue.LEASE.total_seconds() + settings.PREFSITE_LLM_SECONDS)
    try:
        answer = complete(instructions=instructions, text=json.dumps(material, ensure_ascii=False), schema=schema)
    except Unavailable as error:
        if job.attempts > RETRIES:
            raise Dropped(Check.UNAVAILABLE) from error
        raise queue.NotYet(max(error.wait, FIRST_WAIT * 2 ** (job.attempts - 1))) from error
    for text in (answer, *FENCED.findall(answer)[:1]):
        if (found := json_object(text)) is not None:
            return found
    raise Dropped(Check.FORMAT)


def one_line(value: object, *, longest: int) -> str:
    if not (
        isinstance(value, str) and (text := " ".join(value.split())) and len(text) <= longest and text.isprintable()
    ):
        raise Dropped(Check.FORMAT)
    return text


def _hold(job: Job, seconds: float) -> None:
    row = Job.objects.filter(id=job.id, attempts=job.attempts)
    if not row.update(due_at=timezone.now() + timedelta(seconds=seconds)):
        raise queue.LeaseLost
