"""Score each memory in use from 0 to 1. docs/admin.md gives each formula in words."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta
from statistics import fmean
from uuid import UUID

from django.db.models import TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from consolidation.quality.faults import Fault, Finding, Inspector
from profiles.conf import tuning
from profiles.index.cache import Index
from profiles.index.opened import OpenMemory
from profiles.language.patterns import patterns
from profiles.language.text import fold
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


def scores(profile: Profile, index: Index, *, only: Collection[UUID] | None = None) -> dict[UUID, Score]:
    inspector, feedback = Inspector(profile, index), _feedback(profile)
    found = {}
    for memory in index.all():
        if memory.is_active and (only is None or memory.id in only):
            findings = inspector.findings(memory)
            parts = {
                Part.ACCURACY: memory.confidence,
                Part.COMPLETENESS: _completeness(memory),
                Part.CONSISTENCY: _consistency(findings),
                Part.TIMELINESS: _timeliness(inspector.age(memory)),
                Part.RELEVANCE: _relevance(feedback.get(str(memory.id), Counter())),
            }
            found[memory.id] = Score(parts, findings)
    return found


def _completeness(memory: OpenMemory) -> float:
    """Length plays no part: "I'm vegan" is complete."""
    is_structured = bool(memory.content.setting or memory.content.rule)
    says_something = is_structured or bool(memory.claim.value or memory.claim.terms)
    stands_alone = is_structured or not patterns("grammar", "leans_on_context").search(fold(memory.text))
    return fmean([says_something, stands_alone, bool(memory.evidence)])


def _consistency(findings: set[Finding]) -> float:
    faults = {finding.fault for finding in findings}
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
    found: dict[str, Counter[bool | None]] = {}
    for served, helpful in contexts.values_list("served", "helpful").iterator():
        for entry in served:
            found.setdefault(entry["id"], Counter())[helpful] += 1
    return found
