"""Time a first run, and one with nothing new, on invented profiles.

One memory in twenty repeats another. A time is the median of three rounds, since one round's ratio lies anywhere
between about 9 and 16. The search for similar pairs is quadratic, and takes about a tenth of the time at 10,000.
"""

import os
import random
from itertools import product
from pathlib import Path
from statistics import median

import django

from benchmarks.timing import compare, heading
from profiles.language.reader import Statement

SIZES = (1_000, 10_000)
ROUNDS = 3
FRAMES = ("I like {} {} from {}", "I collect {} {} from {}", "I repair {} {} from {}", "I sell {} {} from {}")
WORDS = (
    "red blue old tiny heavy rare cheap wooden striped handmade",
    "clocks boats hats maps radios chairs kites coins lamps drums shoes bicycles teapots rugs cameras knives",
    "Peru Ghana Japan Norway Italy Kenya Chile India Spain Egypt Wales Nepal Cuba Fiji Iran Mali",
)


def statements(count: int) -> list[str]:
    """One in twenty repeats another in other words."""
    everything = [frame.format(*words) for frame, *words in product(FRAMES, *map(str.split, WORDS))]
    chosen = random.Random(0).sample(everything, count - count // 20)
    return chosen + [text.replace("I ", "I really ", 1) for text in chosen[: count // 20]]


def measure(folder: Path) -> None:
    """In this process, since a server would start a run of its own."""
    os.environ.update(PREFSITE_HOME=str(folder / "consolidation"), DJANGO_SETTINGS_MODULE="prefsite.settings")
    django.setup()
    from prefsite.startup import prepare_database
    from profiles.conf import reader

    prepare_database()
    heading("consolidation")
    profiles = [[reader().statement(text) for text in statements(size)] for size in SIZES]
    rounds = [[_seconds_of_two_runs(said, f"{len(said)}-{turn}") for said in profiles] for turn in range(ROUNDS)]
    small = median(first for (first, _), _ in rounds)
    large = median(first for _, (first, _) in rounds)
    again = median(second for _, (_, second) in rounds)
    compare("10,000 memories against 1,000", large, small, 15, "s")
    print("\nEach round:", ", ".join(f"{big / little:.1f}" for (little, _), (big, _) in rounds))
    print(f"A second run over 10,000, with nothing new: {again * 1000:.0f} ms")


def _seconds_of_two_runs(said: list[Statement], person: str) -> tuple[float, float]:
    from consolidation.models import Run
    from consolidation.running import consolidate
    from profiles.access.agents import add_agent
    from profiles.access.reach import as_agent
    from profiles.memory.writing.drafting import Origin, draft
    from profiles.memory.writing.writer import writing
    from profiles.models import Source

    access = as_agent(add_agent(name=f"Agent {person}", portal=False)[0], person).enrolled()
    memories = [draft(access, statement, Origin(Source.SPEECH)) for statement in said]
    with writing(access) as writer:
        for memory in memories:
            writer.save(memory)
    first, second = (consolidate(access, trigger=Run.Trigger.COMMAND) for _ in range(2))
    assert first.merged_count, "the run merged nothing"
    assert not first.errors, first.errors
    return first.duration or 0, second.duration or 0
