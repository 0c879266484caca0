"""Find the memories in use that contradict or repeat another, are outdated, or are hardly believed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import timedelta
from uuid import UUID

from django.db.models import TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from consolidation.strategies.candidates import rulings
from consolidation.strategies.interface import Survey
from profiles.conf import tuning
from profiles.memory.writing.judging import Verdict
from profiles.models import Action, Change, Question


class Fault(TextChoices):
    CONTRADICTION = "contradiction", _("Contradictions")
    DUPLICATE = "duplicate", _("Duplicates")
    OUTDATED = "outdated", _("Outdated")
    LOW_CONFIDENCE = "low_confidence", _("Low confidence")


@dataclass(frozen=True)
class Finding:
    fault: Fault
    memories: frozenset[UUID]
    """A pair, for a contradiction or a duplicate."""


@dataclass(frozen=True)
class LastScoring:
    """What the last scoring found, so that the judge reads only what has been written since."""

    written_since: frozenset[UUID]
    pairs: list[Finding]


def ages(survey: Survey) -> dict[UUID, int]:
    """Whole days since each was last said or confirmed. Being served does not make it any truer."""
    confirmations = Change.objects.filter(memory__profile=survey.profile, action=Action.CONFIRMED)
    confirmed_at, now = dict(confirmations.values_list("memory_id", "at")), timezone.now()
    return {
        memory.id: (now - max(memory.said_at, confirmed_at.get(memory.id, memory.said_at))) // timedelta(days=1)
        for memory in survey.memories
    }


def findings(survey: Survey, age: dict[UUID, int], judged: LastScoring | None) -> Iterator[Finding]:
    rates = tuning()
    answered = Question.objects.filter(profile=survey.profile, kind=Question.Kind.CONFLICT, answered_at__isnull=False)
    settled = set(map(frozenset, answered.values_list("memory_id", "rival_id")))
    if judged:
        unchanged = age.keys() - judged.written_since
        yield from (each for each in judged.pairs if each.memories <= unchanged and each.memories not in settled)
    for new, old, ruling in rulings(replace(survey, changed=judged.written_since) if judged else survey):
        pair = frozenset({new.id, old.id})
        # Rules with different conditions can say opposite things, and both be right.
        if ruling.verdict != Verdict.COMPATIBLE and pair not in settled and new.content.rule == old.content.rule:
            yield Finding(Fault.DUPLICATE if ruling.verdict == Verdict.SAME else Fault.CONTRADICTION, pair)
    for memory in survey.memories:
        if age[memory.id] >= rates.outdated_days:
            yield Finding(Fault.OUTDATED, frozenset({memory.id}))
        if memory.confidence < rates.low_confidence:
            yield Finding(Fault.LOW_CONFIDENCE, frozenset({memory.id}))
