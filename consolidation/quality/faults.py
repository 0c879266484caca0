"""Find the memories in use that contradict or repeat another, are outdated, or are hardly believed."""

from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

import numpy as np
from django.db.models import TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from profiles.conf import tuning
from profiles.index.cache import Index
from profiles.index.opened import OpenMemory
from profiles.language.compare import MANY_VALUED, Verdict
from profiles.memory.settling import verdicts
from profiles.models import Action, Change, Profile, Question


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


class Inspector:
    def __init__(self, profile: Profile, index: Index) -> None:
        self._index = index
        confirmations = Change.objects.filter(memory__profile=profile, action=Action.CONFIRMED)
        self._confirmed_at = dict(confirmations.values_list("memory_id", "at"))
        answered = Question.objects.filter(profile=profile, kind=Question.Kind.CONFLICT, answered_at__isnull=False)
        self._settled = {frozenset(pair) for pair in answered.values_list("memory_id", "rival_id")}

    def age(self, memory: OpenMemory) -> int:
        """Whole days since it was last said or confirmed. Being served does not make it any truer."""
        vouched_at = max(memory.said_at, self._confirmed_at.get(memory.id, memory.said_at))
        return (timezone.now() - vouched_at) // timedelta(days=1)

    def findings(self, memory: OpenMemory) -> set[Finding]:
        found = set()
        for other, verdict in verdicts(memory, self._candidates(memory)):
            pair = frozenset({memory.id, other.id})
            if pair not in self._settled:
                found.add(Finding(Fault.DUPLICATE if verdict == Verdict.SAME else Fault.CONTRADICTION, pair))
        if self.age(memory) >= tuning().outdated_days:
            found.add(Finding(Fault.OUTDATED, frozenset({memory.id})))
        if memory.confidence < tuning().low_confidence:
            found.add(Finding(Fault.LOW_CONFIDENCE, frozenset({memory.id})))
        return found

    def _candidates(self, memory: OpenMemory) -> list[OpenMemory]:
        signals = self._index.signals(memory.vectors, (), {})
        found = {signals.memories[row] for row in np.flatnonzero(signals.cosine >= tuning().conflict_similarity)}
        if (attribute := memory.content.attribute) and attribute not in MANY_VALUED:
            found.update(self._index.group(attribute))
        rivals = (
            other
            for other in found
            if other.id != memory.id and other.is_active and other.content.scenes == memory.content.scenes
        )
        return sorted(rivals, key=lambda other: other.said_at)
