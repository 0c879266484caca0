"""Play invented people through the real operations for 90 days, on a clock that is moved by hand."""

from collections import defaultdict
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from random import Random
from unittest.mock import patch

from django.utils import timezone

from benchmarks.behaviour_people import DAYS, Leaning, Trait, person
from profiles.access.agents import add_agent
from profiles.access.reach import Access, as_agent
from profiles.behaviour.events import record_event
from profiles.behaviour.patterns import decay_patterns
from profiles.memory.writing.preferences import preferences_of

EVENTS_A_DAY = (0, 1, 1, 2)
"""For each trait, one of these at random."""
GRACE = 10
"""The events that a change of mind may take."""

Scores = dict[str, list[bool]]


def simulate(*, people: int, seed: int) -> Scores:
    scores: Scores = defaultdict(list)
    agent, _token = add_agent(name="Simulation", portal=False)
    for number in range(people):
        _live(partial(as_agent, agent, f"person-{number}"), Random(f"{seed}/{number}"), scores)
    return scores


def _live(access: Callable[[], Access], random: Random, scores: Scores) -> None:
    leanings, start = person(random), timezone.now()
    since_change: dict[Leaning, list[bool]] = defaultdict(list)
    with patch.object(timezone, "now") as clock:
        for day in range(1, DAYS + 1):
            clock.return_value = start + timedelta(days=day)
            for leaning in leanings:
                for _event in range(random.choice(EVENTS_A_DAY)):
                    clock.return_value += timedelta(minutes=1)
                    kind, data = leaning.event(day, random)
                    record_event(access(), type=kind, data=data, scene=leaning.trait.scene)
                    if day >= leaning.changes_on and len(since_change[leaning]) < GRACE:
                        since_change[leaning].append(_applied(access(), leaning.trait) == leaning.second)
            decay_patterns(access().profile)
            for leaning in leanings:
                is_changing = day >= leaning.changes_on and len(since_change[leaning]) < GRACE
                _score(scores, day, _applied(access(), leaning.trait), leaning.truth(day), is_changing=is_changing)
    for was_right in since_change.values():
        scores["right within ten events of a change"].append(any(was_right))
        scores["right at the tenth event after a change"].append(was_right[-1])


def _applied(access: Access, trait: Trait) -> str | None:
    """What an agent that reads the person's preferences is told."""
    for memory in preferences_of(access):
        content = memory.content
        is_about = content.metadata == {"pattern": trait.type, "context": trait.context}
        if content.setting and is_about and content.scenes == {trait.scene} - {""}:
            return content.setting.value
    return None


def _score(scores: Scores, day: int, applied: str | None, truth: str | None, *, is_changing: bool) -> None:
    is_false = applied not in (None, truth)
    scores["false, on any day"].append(is_false)
    if not is_changing:
        scores["false, outside the ten events after a change"].append(is_false)
        scores["false, where there is a habit" if truth else "false, where there is no habit"].append(is_false)
    if truth and day in (30, DAYS):
        scores[f"right on day {day}"].append(applied == truth)
