import socket
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connections
from django.urls import reverse

from prefsite import serving
from prefsite.celery import start_in_threads
from prefsite.startup import prepare_to_run
from profiles.access.links import first_account_token

EVERY_ADDRESS = ("0.0.0.0", "::")


class Command(BaseCommand):
    help = "Create or update the data folder, get the models, and serve."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
        parser.add_argument("--port", type=int, default=8000, help="the port to listen on (default: %(default)s)")
        parser.add_argument(
            "--workers", type=int, default=1, help="web processes; more than one need REDIS_URL (default: %(default)s)"
        )

    def handle(self, *, host: str, port: int, workers: int, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        if workers > 1 and not settings.REDIS_URL:
            raise CommandError("--workers needs REDIS_URL and DATABASE_URL, which the processes share.")
        prepare_to_run(load_models=workers == 1)
        listener = _listen(host, port)
        name = "localhost" if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
        if not settings.REDIS_URL:
            start_in_threads()
        self._welcome(f"http://{name}:{listener.getsockname()[1]}")
        connections.close_all()  # this thread makes no more queries
        serving.serve(listener, name, workers)

    def _welcome(self, own: str) -> None:
        address = settings.PREFSITE_URL or own
        where = f"is at {address}" if address == own else f"is at {address} and listens at {own}"
        data = f"PostgreSQL and {settings.PREFSITE_HOME}" if settings.POSTGRESQL else settings.PREFSITE_HOME
        self.stdout.write(f"Prefsite {where}, with its data in {data}")
        if settings.REDIS_URL:
            self.stdout.write("It only serves the web. Background work needs `prefsite worker` and `prefsite beat`.")
        if token := first_account_token():
            link = address + reverse("first-account", args=[token])
            self.stdout.write(f"Create the first account with this one-time link:\n\n    {link}\n\n")
        self.stdout.flush()


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}. Try another --port.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
