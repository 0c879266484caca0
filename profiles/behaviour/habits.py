"""A pattern in the clear: the votes on one habit, and what they come to."""

import math
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime, timedelta
from functools import cached_property
from uuid import UUID

from django.utils import timezone

from profiles.behaviour.signs import Sign, Stance
from profiles.behaviour.weighing import Ballot, Lead, weigh
from profiles.conf import tuning
from profiles.index.decay import weekly
from profiles.models import Pattern, Profile
from profiles.models.sealed import intact

LONGEST_WEEKS = 5000


@dataclass(frozen=True)
class Habit:
    """The names of these fields are part of the stored format."""

    scene: str
    ballots: list[Ballot] = field(default_factory=list)
    signs: dict[str, Sign] = field(default_factory=dict)
    totals: dict[str, int] = field(default_factory=dict)
    """These two are by value."""
    heard_by: list[str] = field(default_factory=list)
    memory: str = ""
    """The id of the last memory made of it."""
    passed_on: float = 0
    """The confidence that its memory was last given."""
    is_refused: bool = False

    @property
    def sign(self) -> Sign:
        return self.signs[self._lead.value]

    @property
    def memory_id(self) -> UUID | None:
        return UUID(self.memory) if self.memory else None

    @property
    def seen_at(self) -> datetime:
        return datetime.fromtimestamp(self._agreeing[-1].timestamp, UTC)

    @property
    def success_rate(self) -> float:
        return round(sum(ballot.counts for ballot in self._agreeing) / len(self._agreeing), 4)

    @property
    def confidence(self) -> float:
        """Today's. Computed when read, so no job can apply the decay twice."""
        rates = tuning()
        idle_days = (timezone.now() - self.seen_at) / timedelta(days=1) - rates.pattern_idle_days
        return round(self._lead.confidence * weekly(rates.pattern_weekly_decay)(max(idle_days, 0)), 4)

    @property
    def is_pattern(self) -> bool:
        return len(self.ballots) >= tuning().pattern_events and not self.is_gone

    @property
    def is_due(self) -> bool:
        return self.is_pattern and self.confidence >= tuning().applied_confidence

    @property
    def is_gone(self) -> bool:
        return self.confidence < tuning().pattern_floor

    @property
    def due_until(self) -> datetime | None:
        """When decay will take it below what is applied."""
        rates = tuning()
        if not (0 < rates.pattern_weekly_decay < 1 and rates.applied_confidence):
            return None
        weeks = math.log(rates.applied_confidence / self._lead.confidence, 1 - rates.pattern_weekly_decay)
        return self.seen_at + timedelta(days=rates.pattern_idle_days, weeks=min(weeks, LONGEST_WEEKS))

    def counting(self, sign: Sign, *, at: datetime, agent: str) -> "Habit":
        if sign.stance == Stance.CONTENT and self.is_due:
            sign = self.sign
        ballot = Ballot(at.timestamp(), sign.value, sign.stance != Stance.FAILED)
        ballots = sorted([*self.ballots, ballot], key=lambda each: each.timestamp)[-tuning().most_ballots :]
        signs, totals = self.signs | {sign.value: sign}, self.totals | {sign.value: self.totals.get(sign.value, 0) + 1}
        return replace(
            self,
            ballots=ballots,
            signs={each.value: signs[each.value] for each in ballots},
            totals={each.value: totals[each.value] for each in ballots},
            heard_by=sorted({*self.heard_by, agent}),
        )

    @cached_property
    def _agreeing(self) -> list[Ballot]:
        return [ballot for ballot in self.ballots if ballot.value == self.sign.value]

    @cached_property
    def _lead(self) -> Lead:
        return weigh(self.ballots)


def habits_of(profile: Profile) -> list[Habit]:
    """The last seen first."""
    return _opened(profile, Pattern.objects.filter(profile_id=profile.id).order_by("-seen_at"))


def habit_for(profile: Profile, sign: Sign, scene: str) -> Habit:
    for habit in _opened(profile, Pattern.objects.filter(lookup=_lookup(profile, sign, scene))):
        return Habit(scene, memory=habit.memory) if habit.is_gone else habit
    return Habit(scene)


def keep(profile: Profile, habit: Habit) -> None:
    lookup = _lookup(profile, habit.sign, habit.scene)
    row = Pattern.objects.filter(lookup=lookup).first() or Pattern(lookup=lookup)
    row.profile, row.seen_at = profile, habit.seen_at
    row.seal(asdict(habit))
    row.save()


def drop(profile: Profile, habit: Habit) -> None:
    Pattern.objects.filter(lookup=_lookup(profile, habit.sign, habit.scene)).delete()


def surplus(profile: Profile) -> list[Habit]:
    rows = Pattern.objects.filter(profile=profile).order_by("-seen_at")[tuning().most_patterns :]
    return _opened(profile, rows)


def _lookup(profile: Profile, sign: Sign, scene: str) -> str:
    return profile.key.digest("pattern", "\0".join([sign.type, sign.context, scene]))


def _opened(profile: Profile, rows: Iterable[Pattern]) -> list[Habit]:
    return [
        replace(
            Habit(**payload),
            ballots=[Ballot(*ballot) for ballot in payload["ballots"]],
            signs={
                value: Sign(**sign | {"stance": Stance(sign["stance"])}) for value, sign in payload["signs"].items()
            },
        )
        for _row, payload in intact(profile, rows)
    ]
