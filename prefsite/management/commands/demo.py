import tomllib
from argparse import ArgumentParser
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from typing import Any

import time_machine
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.urls import reverse

from consolidation.models import Run
from consolidation.running import consolidate
from prefsite.startup import prepare_database
from profiles import conf
from profiles.access.links import portal_token, spend_portal_token
from profiles.access.reach import Access, as_agent, as_person, as_system, profile_of
from profiles.behaviour.events import record_event
from profiles.index.opened import CURRENT
from profiles.language.encoding.store import ModelUnavailable
from profiles.learning.pipeline import learn
from profiles.memory.history.fading import fade
from profiles.memory.privacy.choices import set_privacy
from profiles.memory.privacy.erasing import enrol
from profiles.memory.reading.memories import memories_of
from profiles.memory.writing.editing import Edit, edit
from profiles.memory.writing.feedback import rate
from profiles.memory.writing.remembering import remember
from profiles.memory.writing.turns import Message
from profiles.models import Agent, Profile, Source, Status
from profiles.questions.offering import review
from profiles.recall.context import recall

DAYS_A_REQUEST = 3
DAYS_A_RATING = 12
DAYS_A_ROUND = 7


class Command(BaseCommand):
    help = "Add a few invented people with months of history, and print a link that signs in as each."

    def add_arguments(self, parser: ArgumentParser) -> None:
        default = settings.PREFSITE_URL or "http://127.0.0.1:8000"
        parser.add_argument("--url", default=default, help="where the site is served (default: %(default)s)")

    def handle(self, *, url: str, **options: Any) -> None:
        prepare_database()
        try:
            conf.reader().models.load()
        except ModelUnavailable as error:
            raise CommandError(error) from error
        script = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
        people = [InventedPerson(**person) for person in script["people"]]
        _live([person for person in people if not profile_of(person.id).has_memory])
        self.stdout.write("These people are invented. A link works once, within ten minutes; run this again for more.")
        for person in people:
            self.stdout.write(f"{person.id}: {url.rstrip('/')}{reverse('portal', args=[person.token()])}")


class InventedPerson:
    def __init__(
        self, id: str, locale: str, privacy: dict[str, Any], requests: list[dict[str, str]], steps: list[dict[str, Any]]
    ) -> None:
        self.id, self.locale, self.privacy, self.requests = id, locale, privacy, requests
        self.steps = {step.pop("ago"): step for step in steps}
        self.first_day = max(self.steps)

    @property
    def system(self) -> Access:
        return as_system(profile_of(self.id))

    def token(self) -> str:
        return portal_token(self.system, locale=self.locale)

    def live_day(self, ago: int) -> None:
        if ago == self.first_day:
            enrol(replace(self.system, operator_id=self.id))
            Profile.objects.filter(id=self.system.profile.id).update(is_invented=True)
            set_privacy(self._themselves(), **self.privacy)
        if ago in self.steps:
            self._do(self.steps[ago], conversation_id=f"day-{ago}")
        if ago % DAYS_A_REQUEST == 0:
            request = self.requests[ago // DAYS_A_REQUEST % len(self.requests)]
            access = as_agent(_agent(request["agent"]), self.id)
            context = recall(access, query=request["text"], scene=request.get("scene"))
            if ago % DAYS_A_RATING == 0:
                rate(access, context_id=context.id, helpful=True)
        if ago % DAYS_A_ROUND == 0:
            consolidate(self.system, trigger=Run.Trigger.SCHEDULE)
            for daily in (fade, review):
                daily(profile_of(self.id))

    def _do(self, step: dict[str, Any], *, conversation_id: str) -> None:
        access = as_agent(_agent(step["agent"]), self.id) if "agent" in step else self._themselves()
        scene = step.get("scene")
        match step:
            case {"say": text}:
                learn(access, [Message("user", text)], conversation_id=conversation_id, scene=scene)
            case {"note": text}:
                remember(access, text=text, source=Source(step.get("source", Source.AGENT)))
            case {"event": kind, "data": data}:
                for _ in range(step.get("times", 1)):
                    record_event(access, type=kind, data=data, scene=scene)
            case {"pause": words} | {"edit": words}:
                change = Edit(text=step["to"]) if "edit" in step else Edit(status=Status.PAUSED)
                for memory in memories_of(access, statuses=CURRENT):
                    if words in memory.text:
                        edit(access, memory.id, change)

    def _themselves(self) -> Access:
        return as_person(spend_portal_token(self.token()))


def _live(people: list[InventedPerson]) -> None:
    for ago in range(max((person.first_day for person in people), default=-1), -1, -1):
        # The clock is turned back, so that the real operations write every date and no row is adjusted afterwards.
        with time_machine.travel(-timedelta(days=ago)):
            for person in people:
                if ago <= person.first_day:
                    person.live_day(ago)


def _agent(name: str) -> Agent:
    """It has no token, so it reaches nobody else and is on nobody else's list."""
    return Agent.objects.get_or_create(name=f"{name} (demo)", owner=None, token_hash=None)[0]
