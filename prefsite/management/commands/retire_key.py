from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from prefsite.operating.rotation import require_retirable
from prefsite.startup import prepare_database
from profiles.vault import master


class Command(BaseCommand):
    help = "Remove an old master key that wraps nothing any more."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="as `prefsite keys` lists it")
        parser.add_argument("--yes", action="store_true", help="remove it, though older backups need it")

    def handle(self, *, name: str, yes: bool, **options: Any) -> None:
        prepare_database()
        require_retirable(name)
        warning = f"A backup made while {name} was in use cannot be restored without it."
        if master.is_given():
            self.stdout.write(f"No row needs {name}, so you can take it out of {master.whereabouts()}. {warning}")
        elif yes:
            master.remove(name)
            self.stdout.write(f"Retired {name}. {warning}")
        else:
            raise CommandError(f"{warning} Make a new backup, then run this again with --yes.")
