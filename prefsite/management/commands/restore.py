from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError

from prefsite.operating.restoring import restore


class Command(BaseCommand):
    help = "Put a backup in the database's place, without what people have deleted, paused or revoked since."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="even if the database holds data, which is lost")
        parser.add_argument(
            "--without-ledger", action="store_true", help="even if the ledger is lost, so that deleted data returns"
        )

    def handle(self, *, file: Path, replace: bool, without_ledger: bool, **options: Any) -> None:
        try:
            done = restore(file, replace=replace, without_ledger=without_ledger)
        except (OSError, DatabaseError) as error:
            raise CommandError(f"Nothing was restored: {error}") from error
        made_at, sequel = done.manifest.made_at[:19], done.sequel
        self.stdout.write(f"Restored the backup of {made_at} UTC, and replayed {sequel.entries} entries of the ledger.")
        self.stdout.write(
            "What was learnt or created after the backup is not replayed, nor is any limit that was lifted."
        )
        for failure in done.failures:
            self.stderr.write(failure)
        if sequel.unreadable:
            self.stderr.write(
                f"{sequel.unreadable} lines of the ledger could not be read. One that a crash tore is written again "
                "whole. If the file was damaged otherwise, what those lines recorded has returned."
            )
        if not sequel.is_marked:
            self.stderr.write(
                "The ledger does not go back to this backup, so what was deleted since may have returned."
            )
