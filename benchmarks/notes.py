"""`context` with thousands of notes. Run as a command, it gives someone notes without the hours of conversation.

One person has 1,000 memories and 5,000 notes, and mem0 the same 6,000 texts. Another has 50,000 notes.
"""

import os
import subprocess
import sys
from datetime import timedelta
from itertools import islice
from pathlib import Path

from benchmarks import invented, peer
from benchmarks.serving import Person, fill, serving
from benchmarks.timing import compare, heading, medians, timed

MEMORIES, NOTES, ROUNDS = 1000, 5000, 8
NOTES_A_CONVERSATION = 10


def measure(folder: Path, peer_environment: Path) -> None:
    home = folder / "notes"
    with serving(home) as server, peer.running(peer_environment, folder / "mem0-notes") as mem0:
        few, many = Person(server), Person(server)
        for person in (few, many):
            fill(person, invented.statements("en"), MEMORIES)
        command = [sys.executable, "-m", "benchmarks.notes", few.name, many.name]
        subprocess.run(command, env={**os.environ, "PREFSITE_HOME": str(home)}, check=True)
        for text in (*islice(invented.statements("en"), MEMORIES), *islice(invented.remarks(), NOTES)):
            mem0.seconds("add", text)
        asked, recalled = invented.queries("en"), invented.questions()
        times = medians(
            ROUNDS,
            few=lambda: timed(few.ask, next(asked)),
            many=lambda: timed(many.ask, next(asked)),
            few_past=lambda: timed(few.ask, next(recalled)),
            many_past=lambda: timed(many.ask, next(recalled)),
            search=lambda: mem0.seconds("search", next(asked)),
        )
    heading(f"with {MEMORIES:,} memories and {NOTES:,} notes")
    for name, kind in (("", "a request"), ("_past", "a question about the past")):
        compare(f"`context` for {kind}, against mem0's search", times[f"few{name}"], times["search"], 0.5)
        compare("the same with ten times the notes, against that", times[f"many{name}"], times[f"few{name}"], 2)


def _give_notes(few: str, many: str) -> None:
    """The second person has each text ten times, on different days."""
    from django.utils import timezone

    from profiles.access.reach import as_agent
    from profiles.conf import reader
    from profiles.memory.writing.notes import Circumstances, draft_note, keep_notes
    from profiles.memory.writing.writer import writing
    from profiles.models import Agent

    statements = [*map(reader().statement, islice(invented.remarks(), NOTES))]
    for name, times in ((few, 1), (many, 10)):
        access, notes = as_agent(Agent.objects.get(), name), []
        for number, statement in enumerate(statements * times):
            left = (NOTES * times - number) // NOTES_A_CONVERSATION
            at = timezone.now() - timedelta(hours=left)
            notes.append(draft_note(access, statement, Circumstances(f"{left:032x}", str(left), None, at, at.date())))
        for start in range(0, len(notes), NOTES):
            with writing(access) as writer:
                keep_notes(writer, notes[start : start + NOTES])


if __name__ == "__main__":
    import django

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "prefsite.settings")
    django.setup()
    _give_notes(*sys.argv[1:])
