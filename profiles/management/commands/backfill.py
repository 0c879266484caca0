from functools import partial
from pathlib import Path
from typing import Any

from profiles.management.transfers import FileCommand, chunks_of, operators_agent
from profiles.transfer.backfilling import backfill


class Command(FileCommand):
    help = "Learn many people's past conversations from JSON Lines. Run it again to resume."

    def handle(self, *, file: Path, agent: str, **options: Any) -> None:
        with self.progress() as show:
            counts = backfill(operators_agent(agent), partial(chunks_of, file), show)
        self.summarise(counts)
