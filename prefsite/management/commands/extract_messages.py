import re
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from django.core.management.commands import makemessages

SOURCES = ("audit", "consolidation", "prefsite", "profiles", "templates")
LOCALES = Path("profiles/locale")


class Command(makemessages.Command):
    """`makemessages`, with one catalogue for all the apps that changes only when a message does."""

    help = "In a checkout, bring each language's catalogue up to date with the source."
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]

    def handle(self, *args: Any, **options: Any) -> None:
        if not LOCALES.is_dir():
            raise CommandError(f"There is no {LOCALES} here. Run this at the top of a checkout.")
        languages = [folder.name for folder in LOCALES.iterdir() if folder.is_dir()]
        super().handle(**options | {"locale": languages, "no_location": True, "no_obsolete": True, "no_wrap": True})
        for catalogue in LOCALES.rglob("*.po"):
            catalogue.write_bytes(re.sub(rb'"POT-Creation-Date: .*\n', b"", catalogue.read_bytes()))

    def find_files(self, root: str) -> list[makemessages.TranslatableFile]:
        self.default_locale_path = str(LOCALES.resolve())
        find = super().find_files
        return [file for source in SOURCES for file in find(source)]
