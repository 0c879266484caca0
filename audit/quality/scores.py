"""Score each memory in use from 0 to 1.

The score is a weighted mean of five parts. The weights have not been fitted to people's verdicts.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from statistics import fmean
from uuid import UUID

from django.db.models import TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from audit.quality.faults import Fault, Finding, LastScoring, ages, findings
from consolidation.strategies.interface import Survey
from profiles.conf import tuning
from profiles.index.opened import OpenMemory
from profiles.language.secrets import MARKER
from profiles.models import Disclosure, Profile


class Part(TextChoices):
    ACCURACY = "accuracy", _("Accuracy")
    COMPLETENESS = "completeness", _("Completeness")
    CONSISTENCY = "consistency", _("Consistency")
    TIMELINESS = "timeliness", _("Timeliness")
    RELEVANCE = "relevance", _("Relevance")


@dataclass(frozen=True)
class Score:
    parts: dict[Part, float]
    findings: set[Finding]

    @property
    def total(self) -> float:
        weights = [getattr(tuning(), f"{part}_weight") for part in self.parts]
        return fmean(self.parts.values(), weights)

    @property
    def faults(self) -> list[Fault]:
        return sorted({finding.fault for finding in self.findings})


def scores(
    profile: Profile,
    memories: Iterable[OpenMemory],
    *,
    only: Iterable[UUID] | None = None,
    judged: LastScoring | None = None,
) -> dict[UUID, Score]:
    """`memories` is all that the profile holds, since each is set against the others."""
    active = sorted((memory for memory in memories if memory.is_active), key=lambda memory: memory.said_at)
    survey = Survey(profile, active, frozenset((memory.id for memory in active) if only is None else only))
    age, feedback, found = ages(survey), _feedback(profile), defaultdict(set)
    for finding in findings(survey, age, judged):
        for memory_id in finding.memories:
            found[memory_id].add(finding)
    return {
        memory.id: Score(
            {
                Part.ACCURACY: memory.confidence,
                Part.COMPLETENESS: _completeness(memory),
                Part.CONSISTENCY: _consistency({finding.fault for finding in found[memory.id]}),
                Part.TIMELINESS: _timeliness(age[memory.id]),
                Part.RELEVANCE: _relevance(feedback[str(memory.id)]),
            },
            found[memory.id],
        )
        for memory in active
        if memory.id in survey.changed
    }


def _completeness(memory: OpenMemory) -> float:
    """Length plays no part: "I'm vegan" is complete."""
    is_structured = bool(memory.content.setting or memory.content.rule)
    says_something = is_structured or bool(memory.claim.value or memory.claim.terms)
    stands_alone = is_structured or not (memory.content.reading.lacks_referent or MARKER in memory.text)
    return fmean([says_something, stands_alone, bool(memory.evidence)])


def _consistency(faults: set[Fault]) -> float:
    return 0 if Fault.CONTRADICTION in faults else 0.5 if Fault.DUPLICATE in faults else 1


def _timeliness(age: int) -> float:
    """Halves each time that `outdated_days` pass."""
    return float(0.5 ** (age / max(tuning().outdated_days, 1)))


def _relevance(feedback: Counter[bool | None]) -> float:
    use = min(feedback.total() / max(tuning().review_uses, 1), 1)
    # One imagined vote each way, so that no feedback is neutral and a single vote is not decisive.
    approval = (feedback[True] + 1) / (feedback[True] + feedback[False] + 2)
    return fmean([use, approval])


def _feedback(profile: Profile) -> dict[str, Counter[bool | None]]:
    """For each memory, how many recent contexts that held it were helpful, unhelpful and unrated."""
    since = timezone.now() - timedelta(days=tuning().outdated_days)
    contexts = Disclosure.objects.filter(profile=profile, route=Disclosure.Route.CONTEXT, at__gte=since)
    found: dict[str, Counter[bool | None]] = defaultdict(Counter)
    for served, helpful in contexts.values_list("served", "helpful").iterator():
        for entry in served:
            found[entry["id"]][helpful] += 1
    return found
