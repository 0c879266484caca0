from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from profiles.access.reach import as_agent
from profiles.management.transfers import FileCommand, chunks_of, operators_agent
from profiles.transfer.importing import import_file
from profiles.transfer.surveying import Choice, UserIdNeeded


class Command(FileCommand):
    help = "Import a file into one person's memory. Its format is recognised from its content."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--user", required=True, help="the operator's id for the person")
        parser.add_argument("--user-id", help="whose memories to take, if the file has several user ids")

    def handle(self, *, file: Path, agent: str, user: str, user_id: str | None, **options: Any) -> None:
        with self.progress() as show:
            access = as_agent(operators_agent(agent), user)
            try:
                report = import_file(access, partial(chunks_of, file), Choice(user_id=user_id), show)
            except UserIdNeeded as question:
                raise CommandError(f"Give --user-id, as one of {question.user_ids}") from question
        self.stdout.write(f"format: {report.format}")
        self.summarise(vars(report))
