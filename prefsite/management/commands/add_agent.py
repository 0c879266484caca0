from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from prefsite.startup import prepare_database
from profiles.access.agents import add_agent
from profiles.errors import Refusal


class Command(BaseCommand):
    help = "Make an operator's agent, and print its token."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="what people will see this agent called")
        parser.add_argument("--portal", action="store_true", help="let it mint sign-in links, erase and enrol")

    def handle(self, *, name: str, portal: bool, **options: Any) -> None:
        prepare_database()
        try:
            agent, token = add_agent(name=name, portal=portal)
        except Refusal as refusal:
            raise CommandError(refusal.message) from refusal
        self.stdout.write(f"Made the agent {agent.name}. Its token is shown only this once:\n{token}")
