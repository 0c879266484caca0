"""What the commands that read a file share."""

from argparse import ArgumentParser
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from tqdm import tqdm

from profiles.errors import Refusal
from profiles.language.encoding.store import ModelUnavailable
from profiles.models import Agent
from profiles.vault.uploads import CHUNK


class FileCommand(BaseCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--agent", required=True, help="the name or id of the agent whose rights apply")

    @contextmanager
    def progress(self) -> Iterator[Callable[[int, int], None]]:
        """Also turns a refusal into the command's error."""

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        with tqdm(unit=" items", delay=1, mininterval=1) as bar:
            try:
                yield show
            except Refusal as refusal:
                raise CommandError(refusal.message) from refusal
            except ModelUnavailable as error:
                raise CommandError(error) from error

    def summarise(self, counts: Mapping[str, object]) -> None:
        for name in ("imported", "conversations", "notes", "known", "refused"):
            self.stdout.write(f"{name}: {counts.get(name, 0)}")


def operators_agent(name: str) -> Agent:
    has_database = Agent._meta.db_table in connection.introspection.table_names()
    agents = Agent.objects.filter(owner=None, is_active=True, token_hash__isnull=False) if has_database else ()
    found = [agent for agent in agents if name in (agent.name, str(agent.id))]
    if not found:
        raise CommandError(f"There is no agent called {name}. Make one with `prefsite add-agent`.")
    if len(found) > 1:
        raise CommandError(f"Several agents have this name. Give an id: {', '.join(str(each.id) for each in found)}")
    return found[0]


def chunks_of(path: Path) -> Iterator[bytes]:
    try:
        with path.open("rb") as file:
            if not file.seekable():
                raise CommandError(f"{path} is a pipe. The file is read twice, so save it first.")
            yield from iter(partial(file.read, CHUNK), b"")
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}") from error
