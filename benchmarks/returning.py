"""`context` for people who come and go. Run as a command, it puts them into a data folder.

Thirty people go straight into the database, so that the server has never loaded them. Each has 900 memories, and
twenty also have 1,000 notes. A first `context` is set against the same person's next five.
"""

import os
import subprocess
import sys
from dataclasses import replace
from datetime import timedelta
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING
from uuid import uuid4

from benchmarks import invented
from benchmarks.serving import Person, serving
from benchmarks.timing import compare, heading, medians, timed

if TYPE_CHECKING:
    from profiles.index.notes import OpenNote
    from profiles.index.opened import OpenMemory

MEMORIES, NOTES, LIMIT, RULES, ROUNDS = 900, 1000, 20_000, 150, 6
NOTES_A_CONVERSATION = 10
REPLACED_ONE_IN, PAUSED_ONE_IN = 20, 100
WITHOUT_NOTES = [f"plain-{number}" for number in range(10)]
WITH_NOTES = [f"talker-{number}" for number in range(20)]
TOPICS = [
    f"{lead} {subject}" for lead in ("the cost of", "the history of") for subject in invented.PARTS["en"]["subjects"]
]


def measure(folder: Path) -> None:
    home, asked = folder / "returning", invented.queries("en")

    def ask(person: Person) -> float:
        return timed(person.ask, next(asked))

    with serving(home) as server:
        subprocess.run([sys.executable, "-m", __name__], env={**os.environ, "PREFSITE_HOME": str(home)}, check=True)
        plain, talkers = ([Person(server, name) for name in names] for names in (WITHOUT_NOTES, WITH_NOTES))
        heavy, ruled, topics = Person(server, "heavy"), Person(server, "ruled"), iter(TOPICS[RULES:])
        ask(ruled)  # the server's own first request is slower, whoever makes it
        heading("people who come and go")
        for people, holding in ((plain, f"{MEMORIES} memories"), (talkers, f"the same and {NOTES:,} notes")):
            first, later = zip(*((ask(each), median(ask(each) for _ in range(5))) for each in people), strict=True)
            compare(f"a first `context` against a warm one, {holding}", median(first) * 1000, median(later) * 1000, 4)

        def after_another() -> float:
            ask(next(in_turn))
            return ask(heavy)

        def after_the_heavy_one() -> float:
            ask(heavy)
            return ask(next(in_turn))

        def after_a_new_rule() -> float:
            topic = next(topics)
            ruled.call("POST", "/memories", {"when": {"topic": topic}, "then": {"instruction": f"Look up {topic}"}})
            return ask(ruled)

        in_turn = cycle(talkers)
        times = medians(ROUNDS, one=lambda: ask(talkers[0]), twenty=lambda: ask(next(in_turn)))
        compare("twenty such people taking turns, against one alone", times["twenty"], times["one"], 1.5)
        in_turn = cycle(talkers[:5])
        times = medians(
            ROUNDS,
            heavy=lambda: ask(heavy),
            heavy_in_turn=after_another,
            other=lambda: ask(talkers[0]),
            other_in_turn=after_the_heavy_one,
        )
        compare(f"{LIMIT:,} memories, taking turns against alone", times["heavy_in_turn"], times["heavy"], 2)
        compare("those who take turns with that person, against alone", times["other_in_turn"], times["other"], 2)
        times = medians(ROUNDS // 2, plain=lambda: ask(ruled), new=after_a_new_rule)
        compare(f"`context` after adding a rule to {RULES}, against any other", times["new"], times["plain"], 2)


def _add_people() -> None:
    from django.utils import timezone

    from profiles.access.reach import as_agent
    from profiles.conf import reader
    from profiles.language.rules import Rule
    from profiles.memory.writing.drafting import Origin, draft
    from profiles.memory.writing.notes import Circumstances, draft_note
    from profiles.memory.writing.rules import draft_rule
    from profiles.models import Agent, Source

    access, origin = as_agent(Agent.objects.get(), "author").enrolled(), Origin(Source.SPEECH)
    memories = [draft(access, reader().statement(text), origin) for text in islice(invented.statements("en"), MEMORIES)]
    notes = []
    for number, text in enumerate(islice(invented.remarks(), NOTES)):
        left = (NOTES - number) // NOTES_A_CONVERSATION
        at = timezone.now() - timedelta(days=left)
        notes.append(
            draft_note(access, reader().statement(text), Circumstances(f"{left:032x}", "", None, at, at.date()))
        )
    rule = draft_rule(access, Rule("Give the sources"), origin)
    rules = [rule.saying(rule=Rule(rule.text, topic=topic)) for topic in TOPICS[:RULES]]
    for name in WITHOUT_NOTES + WITH_NOTES:
        _add_person(name, memories, notes if name in WITH_NOTES else [])
    _add_person("ruled", memories + rules, [])
    standing = len(invented.PARTS["en"]["standing"])
    _add_person("heavy", [*memories[:standing], *islice(cycle(memories[standing:]), LIMIT - standing)], notes)


def _add_person(name: str, drafts: list["OpenMemory"], notes: list["OpenNote"]) -> None:
    """A few of the memories are paused, and some replaced an earlier one, since both make work for the gate."""
    from django.db import transaction

    from profiles.access.reach import profile_of
    from profiles.index.notes import note_row
    from profiles.index.rows import evidence_row, memory_row
    from profiles.models import Evidence, Memory, Note, Status
    from profiles.models.details import Details

    profile = profile_of(name)
    profile.begin(Details(operator_id=name))
    profile.version, profile.notes_version = 1, int(bool(notes))
    memories = []
    for number, each in enumerate(drafts, 1):
        memory = replace(each, id=uuid4(), status=Status.ACTIVE if number % PAUSED_ONE_IN else Status.PAUSED)
        memories.append(memory)
        if number % REPLACED_ONE_IN == REPLACED_ONE_IN // 2:
            memories.append(replace(each, id=uuid4(), status=Status.REPLACED, successor_id=memory.id))
    with transaction.atomic():
        profile.save(force_insert=True)
        Memory.objects.bulk_create(memory_row(profile, memory) for memory in memories)
        Evidence.objects.bulk_create(
            evidence_row(profile, memory, replace(memory.evidence[0], id=uuid4())) for memory in memories
        )
        Note.objects.bulk_create(note_row(profile, replace(note, id=uuid4()), 1) for note in notes)


if __name__ == "__main__":
    import django

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "prefsite.settings")
    django.setup()
    _add_people()
