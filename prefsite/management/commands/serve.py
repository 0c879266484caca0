import socket
from argparse import ArgumentParser
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.urls import reverse

from prefsite.celery import start_in_threads
from prefsite.startup import prepare_database
from profiles import conf
from profiles.access.links import first_account_token
from profiles.language.encoding.store import ModelUnavailable

EVERY_ADDRESS = ("0.0.0.0", "::")


class Command(BaseCommand):
    help = "Create or update the data folder, get the models, and serve."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
        parser.add_argument("--port", type=int, default=8000, help="the port to listen on (default: %(default)s)")

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        prepare_database()
        conf.extractors()
        try:
            conf.reader().encoders.load()
        except ModelUnavailable as error:
            raise CommandError(error) from error
        listener = _listen(host, port)
        start_in_threads()
        self._welcome(host, listener.getsockname()[1])
        config = uvicorn.Config(
            "prefsite.routing:application", log_config=None, access_log=False, lifespan="on", ws="none"
        )
        uvicorn.Server(config).run([listener])

    def _welcome(self, host: str, port: int) -> None:
        name = "localhost" if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
        settings.ALLOWED_HOSTS.append(name)
        address = settings.PREFSITE_URL or f"http://{name}:{port}"
        self.stdout.write(f"Prefsite is at {address}, with its data in {settings.PREFSITE_HOME}")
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
