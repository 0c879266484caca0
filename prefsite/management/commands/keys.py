from typing import Any

from django.core.management.base import BaseCommand

from prefsite.operating.rotation import keys_in_use
from prefsite.startup import prepare_database
from profiles.vault import master


class Command(BaseCommand):
    help = "List the master keys by name, with how many data keys each wraps."

    def handle(self, **options: Any) -> None:
        prepare_database()
        names, counts = master.names(), keys_in_use()
        self.stdout.write(f"The master keys are in {master.whereabouts()}")
        for name in dict.fromkeys([*names, *counts]):
            state = "current" if name == names[0] else "old" if name in names else "missing"
            self.stdout.write(f"{name}  {state:7}  wraps {counts[name]}")
