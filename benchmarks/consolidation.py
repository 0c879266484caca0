"""Time a first run, and one with nothing new, on invented profiles: python -m benchmarks.consolidation"""

import os
import random
import tempfile
from itertools import product

import django

SIZES = (1_000, 10_000)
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


def measure(size: int) -> None:
    from consolidation.models import Run
    from consolidation.running import consolidate
    from profiles.access.agents import add_agent
    from profiles.access.reach import as_agent
    from profiles.conf import reader
    from profiles.memory.drafting import Origin, draft
    from profiles.memory.ledger import writing
    from profiles.models import Source

    access = as_agent(add_agent(name=f"Agent {size}", portal=False)[0], str(size)).enrolled()
    memories = [draft(access, reader().note(text), Origin(Source.SPEECH)) for text in statements(size)]
    with writing(access) as ledger:
        for memory in memories:
            ledger.save(memory)
    first, second = (consolidate(access, trigger=Run.Trigger.COMMAND) for _ in range(2))
    print(
        f"{size} memories: {first.merged_count} merged into {first.new_memory_count}, {len(first.errors)} errors, "
        f"{first.duration:.1f} s; with nothing new {second.duration:.3f} s"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(PREFSITE_HOME=home, DJANGO_SETTINGS_MODULE="prefsite.settings")
        django.setup()
        from prefsite.startup import prepare_database

        prepare_database()
        for size in SIZES:
            measure(size)


if __name__ == "__main__":
    main()
