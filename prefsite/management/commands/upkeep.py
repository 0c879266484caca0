from typing import Any

from django.core.management.base import BaseCommand

from profiles.upkeep import upkeep


class Command(BaseCommand):
    help = "Do the daily round now: record what has faded, ask about old memories, and prune what has expired."

    def handle(self, **options: Any) -> None:
        self.stdout.write(", ".join(f"{what}: {count}" for what, count in upkeep().items()))
