"""Heavy work: a pasted log, long jobs, a long run of follow-ups and a large export.

Run as a command, it gives someone many memories without the requests: python -m benchmarks.heavy NAME

Each figure is the median of five new people, and a time runs until any job has finished. Most of the log's time is the
search for secrets.
"""

import os
import subprocess
import sys
import time
from dataclasses import replace
from datetime import timedelta
from http.client import HTTPConnection
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any
from uuid import uuid4

from benchmarks import invented
from benchmarks.logs import log
from benchmarks.serving import Person, Server, megabytes, serving
from benchmarks.timing import compare, heading, timed

TRIES = 5
LOG_SIZE, STEPS, MEMORIES = 200_000, 24, 12_000
DISTINCT = 50
"""Of the exported memories. An export does no more for a text that comes once."""


def measure(folder: Path) -> None:
    heading("heavy work")
    with serving(folder / "heavy") as server:
        Person(server).say("I keep bees")  # which loads the models
        _paste_logs(server)
        _follow_up(server)
        _queue_behind(server)
        _export(server, folder / "heavy")


def _chat(person: Person, *turns: str) -> Any:
    messages = [{"role": ("user", "assistant")[at % 2], "content": text} for at, text in enumerate(turns)]
    return person.call("POST", "/conversations", {"messages": messages, "conversation_id": "one"})


def _until_learnt(person: Person, *turns: str) -> None:
    job = _chat(person, *turns)["job"]
    while job and job["status"] in ("queued", "running"):
        time.sleep(0.02)
        job = person.call("GET", f"/jobs/{job['id']}")


def _ms(seconds: list[float]) -> float:
    return median(seconds) * 1000


def _paste_logs(server: Server) -> None:
    plain, pasted, resent, later = [], [], [], []
    asked = invented.queries("en")
    for seed in range(TRIES):
        person, text = Person(server), f"Why does this fail?\n{log(LOG_SIZE, seed)}"
        plain += [timed(_until_learnt, Person(server), next(asked)) for _ in range(3)]
        pasted.append(timed(_until_learnt, person, text))
        resent.append(timed(_until_learnt, person, text))
        later.append(timed(_until_learnt, person, text, "It timed out.", next(asked)))
    compare("a turn with a 200 KB log, against a plain one", _ms(pasted), _ms(plain), 30)
    compare("the same sent again, against a plain turn", _ms(resent), _ms(plain), 1)
    compare("a short turn after it, with its history, against a plain turn", _ms(later), _ms(plain), 3)


def _follow_up(server: Server) -> None:
    first, last = [], []
    for _ in range(TRIES):
        person, turns = Person(server), ["How do I set up a home network?", "Here are the steps."]
        _chat(person, *turns)
        times = []
        for step in range(1, STEPS + 1):
            turns += [f"explain step {step} in more detail", "Here it is."]
            times.append(timed(_chat, person, *turns))
        first.append(times[0])
        last.append(times[-1])
    compare(f'the {STEPS}th "explain step N in more detail", against the first', _ms(last), _ms(first), 2)
    rows = sum(len(memory["history"]) for memory in person.call("GET", "/export")["memories"])
    compare("their history rows, against the turns", rows, STEPS, 1, unit="")


def _queue_behind(server: Server) -> None:
    """One person queues more long jobs than there are threads. They are prose, since a log is no longer a job."""
    asked = invented.queries("en")

    def small_job() -> float:
        return timed(_until_learnt, Person(server), "Okay, " * 200 + next(asked))

    alone, heavy = [small_job() for _ in range(TRIES)], Person(server)
    prose = " ".join(islice(asked, 1000))
    jobs = [heavy.say(f"{next(asked)} {prose}")["job"] for _ in range(6)]
    behind = [small_job() for _ in range(TRIES)]
    if all(heavy.call("GET", f"/jobs/{job['id']}")["status"] == "finished" for job in jobs):
        raise RuntimeError("The long jobs ended too soon to be in the way.")
    heavy.call("DELETE", "")  # which cancels them
    compare("another person's job behind six long ones, against alone", _ms(behind), _ms(alone), 3)


def _export(server: Server, home: Path) -> None:
    person = Person(server)
    subprocess.run(
        [sys.executable, "-m", __name__, person.name], env={**os.environ, "PREFSITE_HOME": str(home)}, check=True
    )
    person.ask("Where should I eat tonight?")
    Path(f"/proc/{server.pid}/clear_refs").write_text("5")  # the peak is counted from here
    before = megabytes(server.pid)
    first, second = (_download(server, person) for _ in range(2))
    compare(
        f"peak memory while exporting {MEMORIES:,}, against before", megabytes(server.pid, "VmHWM"), before, 1.1, "MB"
    )
    compare("the size of the second export, against the first", second, first, 1.01, "MB")


def _download(server: Server, person: Person) -> float:
    connection = HTTPConnection(server.address)
    connection.request(
        "GET", f"/api/v1/users/{person.name}/export", headers={"Authorization": f"Bearer {server.token}"}
    )
    return len(connection.getresponse().read()) / 2**20


def _give_memories(name: str) -> None:
    from django.db import transaction
    from django.utils import timezone

    from profiles.access.reach import as_agent
    from profiles.conf import reader
    from profiles.index.rows import evidence_row, memory_row
    from profiles.memory.writing.drafting import Origin, draft
    from profiles.models import Action, Actor, Agent, Change, Evidence, Memory, Reason, Source

    access = as_agent(Agent.objects.get(), name).enrolled()
    texts = islice(invented.statements("en"), DISTINCT)
    drafts = [draft(access, reader().statement(text), Origin(Source.SPEECH)) for text in texts]
    memories = [replace(each, id=uuid4()) for each in drafts * (MEMORIES // DISTINCT)]
    added = {"action": Action.ADDED, "reason": Reason.SAID, "actor": Actor.AGENT, "agent": access.agent}
    profile = access.profile
    # Not lately, or a consolidation would start.
    profile.version, profile.changed_at = 1, timezone.now() - timedelta(days=1)
    with transaction.atomic():
        profile.save()
        Memory.objects.bulk_create(memory_row(profile, each) for each in memories)
        Evidence.objects.bulk_create(
            evidence_row(profile, each, replace(each.evidence[0], id=uuid4())) for each in memories
        )
        Change.objects.bulk_create(
            Change(memory_id=each.id, confidence=each.confidence, at=each.said_at, **added) for each in memories
        )


if __name__ == "__main__":
    import django

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "prefsite.settings")
    django.setup()
    _give_memories(sys.argv[1])
