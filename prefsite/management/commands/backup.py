from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError

from prefsite.operating.backups import back_up


class Command(BaseCommand):
    help = "Write the database, without its master keys, to a new file. The server may keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            manifest = back_up(file)
        except (OSError, DatabaseError) as error:
            raise CommandError(f"No backup was made: {error}") from error
        self.stdout.write(
            f"Wrote {file}. To restore it you need these, which it does not hold:\n"
            f"  the master keys named {', '.join(manifest.master_keys)}\n"
            f"  the ledger in {settings.PREFSITE_LEDGER}, as it is by then"
        )
