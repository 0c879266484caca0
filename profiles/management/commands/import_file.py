from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from profiles.access.reach import as_agent
from profiles.management.transfers import FileCommand, chunks_of, operators_agent
from profiles.transfer.everyone import import_everyone
from profiles.transfer.importing import import_file
from profiles.transfer.surveying import Choice, UserIdNeeded


class Command(FileCommand):
    help = "Import a file into one person's memory, or everyone's. Its format is recognised from its content."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        whose = parser.add_mutually_exclusive_group(required=True)
        whose.add_argument("--user", help="the operator's id for the person")
        whose.add_argument("--all-users", action="store_true", help="each user id in the file is one person's id")
        parser.add_argument("--user-id", help="whose memories to take, if the file has several user ids")

    def handle(
        self, *, file: Path, agent: str, user: str, user_id: str | None, all_users: bool, **options: Any
    ) -> None:
        if all_users and user_id:
            raise CommandError("--user-id picks one person's memories, so it goes with --user.")
        importer, opener = operators_agent(agent), partial(chunks_of, file)
        with self.progress() as show:
            try:
                if all_users:
                    report = import_everyone(importer, opener, show)
                else:
                    report = import_file(as_agent(importer, user), opener, Choice(user_id=user_id), show)
            except UserIdNeeded as question:
                raise CommandError(f"Give --user-id, as one of {question.user_ids}, or use --all-users") from question
        self.stdout.write(f"format: {report.format}")
        self.summarise(vars(report))
        self.stdout.write(f"skipped: {report.skipped}")
        for each in report.dropped:
            self.stdout.write(f"dropped: {each.place}: {each.reason}")
        for warning in report.warnings:
            self.stdout.write(f"warning: {warning}")
