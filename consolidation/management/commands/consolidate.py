from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from consolidation.models import Run
from consolidation.running import consolidate
from consolidation.triggers import changed_profiles
from profiles.access.reach import as_system, profile_of
from profiles.errors import Missing, Refusal
from profiles.models import Profile


class Command(BaseCommand):
    help = "Consolidate now, and print what was done. It prints ids, and no text."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("people", nargs="*", help="the operator's ids; by default, all that a night would take")
        parser.add_argument("--dry-run", action="store_true", help="change nothing, and print what would be done")

    def handle(self, *, people: list[str], dry_run: bool, **options: Any) -> None:
        try:
            for profile in [*map(_known, people)] or changed_profiles():
                self._print(consolidate(as_system(profile), trigger=Run.Trigger.COMMAND, dry=dry_run))
        except Refusal as refusal:
            raise CommandError(refusal.message) from refusal

    def _print(self, run: Run) -> None:
        self.stdout.write(
            f"{'Dry run' if run.is_dry else 'Run'} of profile {run.profile_id}: "
            f"{run.merged_count} merged into {run.new_memory_count}, {len(run.errors)} failed, {run.duration:.2f} s"
        )
        for record in run.groups + run.errors:
            outcome = record.get("outcome") or record["error"]
            self.stdout.write(f"  {record['strategy']}: {outcome} {' '.join(record['memories'])}")


def _known(operator_id: str) -> Profile:
    if not (profile := profile_of(operator_id)).has_memory:
        raise Missing("Nothing is held under one of these ids.")
    return profile
