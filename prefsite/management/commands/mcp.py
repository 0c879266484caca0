from typing import Any

from django.core.management.base import BaseCommand

from prefsite import bridge


class Command(BaseCommand):
    help = "Speak MCP on stdin and stdout, for the server at PREFSITE_URL, with the token in PREFSITE_TOKEN."
    requires_system_checks = []  # they would import every view

    def handle(self, **options: Any) -> None:
        bridge.main()
