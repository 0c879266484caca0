from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from prefsite.operating.other_processes import is_in_use
from prefsite.operating.rotation import keys_in_use, rewrap_all
from prefsite.startup import prepare_database
from profiles.vault import master


class Command(BaseCommand):
    help = "Make a new master key, and rewrap every data key with it. The server may keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--finish", action="store_true", help="make no key, and only rewrap with the first one")

    def handle(self, *, finish: bool, **options: Any) -> None:
        prepare_database()
        if finish:
            self._rewrap()
        elif not master.is_given():
            master.add()
            self._rewrap()
        elif keys_in_use().keys() == {master.names()[0]}:
            raise CommandError(_how_to_add())
        elif master.is_fixed_at_start() and is_in_use():
            raise CommandError(
                "Nothing was changed, since a running process knows only the PREFSITE_MASTER_KEY that it started with. "
                "Once every process has been restarted with this one, run `prefsite rotate-key --finish`."
            )
        else:
            self._rewrap()

    def _rewrap(self) -> None:
        done = rewrap_all()
        current, *older = master.names()
        self.stdout.write(f"Rewrapped {done.count} data keys with the master key {current}.")
        self.stdout.write(f"Back up {master.whereabouts()} now, apart from the database.")
        if done.unopened:
            raise CommandError(
                f"These profiles' keys do not open, and were left alone: {', '.join(map(str, done.unopened))}. "
                "`prefsite keys` shows whether a master key is missing."
            )
        if older:
            self.stdout.write(f"Kept for older backups, until `prefsite retire-key NAME`: {', '.join(older)}")


def _how_to_add() -> str:
    restart = "Restart every process, and" if master.is_fixed_at_start() else "Once every host has the new file,"
    return (
        f"Nothing was changed, since you keep the master keys, in {master.whereabouts()}. Put this new one first "
        f"there, followed by a comma and all that is there now:\n\n    {master.new_entry()}\n\n"
        f"{restart} run `prefsite rotate-key --finish`."
    )
