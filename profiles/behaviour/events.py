"""Learn from one thing that a person did."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from django.utils import timezone

from profiles.access.reach import Access, as_system
from profiles.behaviour.applying import apply, discard, follow, lacks_memory
from profiles.behaviour.corrections import keep_correction, replacements_in
from profiles.behaviour.data import LONGEST_NOTE, read_act, texts_in
from profiles.behaviour.detectors import signs_in
from profiles.behaviour.habits import Habit, habit_for, habits_of, surplus
from profiles.behaviour.patterns import is_granted
from profiles.behaviour.signs import Act, EventType, Sign
from profiles.behaviour.votes import cast_vote, draft_vote
from profiles.conf import reader
from profiles.jobs.scrubbing import scrub_after_commit
from profiles.language.secrets import SecretFilter
from profiles.memory.reading.scene_names import scene_named
from profiles.memory.writing.admission import is_unwanted
from profiles.memory.writing.feedback import rate_outcome
from profiles.memory.writing.their_language import in_their_language
from profiles.memory.writing.writer import Writer, writing
from profiles.models import Event, Vote


@dataclass(frozen=True)
class Recorded:
    redacted: list[str]
    """The kinds of secret that were dropped."""


def record_event(
    access: Access, *, type: str, data: Any, scene: str | None = None, occurred_at: datetime | None = None
) -> Recorded:
    """As with a conversation, what the person does not want learnt is passed over in silence."""
    secrets, now = SecretFilter(), timezone.now()
    act = read_act(type, data, secrets)
    access = access.for_writing()
    scene = scene_named(access, secrets.text(scene or access.grant.default_scene)) or ""
    if not (access.profile.details.privacy.learning_paused or access.grant.bars(scene)):
        if act.type == EventType.TASK_OUTCOME:
            rate_outcome(access, **act.data)
        # An inference is never the person's own write, which could bring back what they deleted.
        learner = as_system(access.profile) if access.by_person else access
        with in_their_language(access):
            _learn(learner, act, scene, min(occurred_at or now, now))
    return Recorded(secrets.dropped)


def forget_events(writer: Writer, matches: Callable[[str], bool]) -> None:
    """Deletes the corrections, patterns and votes of which any text matches. A damaged event or vote goes too."""
    profile = writer.profile
    for event in Event.objects.filter(profile=profile):
        payload = event.open_or_report(profile)
        if not payload or any(map(matches, filter(None, [payload["scene"], *texts_in(payload["data"]).values()]))):
            event.delete()
    for habit in habits_of(profile):
        if any(map(matches, filter(None, [habit.scene, *(sign.text for sign in habit.signs.values())]))):
            discard(writer, habit)
    for vote in Vote.objects.filter(profile=profile):
        if not (payload := vote.open_or_report(profile)) or matches(payload["feature"]):
            vote.delete()
    scrub_after_commit(profile)


def _learn(access: Access, act: Act, scene: str, at: datetime) -> None:
    signs = [sign for sign in signs_in(act) if is_granted(access, sign.key, scene)]
    replacements = replacements_in(act) if act.type == EventType.CORRECTION else None
    vote = draft_vote(access, **act.data, scene=scene, at=at) if act.type == EventType.FEATURE_VOTE else None
    text = "\n".join(texts_in(act.data).values())
    about = reader().statement(text[:LONGEST_NOTE]) if text and access.profile.details.privacy.never_remember else None
    with writing(access) as writer:
        if about and is_unwanted(writer, replace(about, text=text)):
            return
        if replacements is not None:
            keep_correction(writer, act, signs=signs, replacements=replacements, scene=scene, at=at)
        if vote:
            cast_vote(writer, vote, **act.data)
        habits = [_counted(writer, sign, scene, at) for sign in signs]
        for habit in surplus(writer.profile):
            discard(writer, habit)
        due = [habit for habit in habits if lacks_memory(writer, habit)]
    apply(access, due)


def _counted(writer: Writer, sign: Sign, scene: str, at: datetime) -> Habit:
    agent = writer.access.agent
    habit = habit_for(writer.profile, sign, scene).counting(sign, at=at, agent=str(agent.id) if agent else "")
    follow(writer, habit)
    return habit
