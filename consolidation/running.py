"""Run the strategies over one profile, and carry out what they propose."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Count, Max, Sum
from django.utils import timezone

from consolidation.models import Run
from consolidation.strategies.conflict import conflict
from consolidation.strategies.interface import Group, Outcome, Strategy, Survey
from consolidation.strategies.redundancy import redundancy
from consolidation.strategies.summarisation import summarisation
from profiles.access.reach import Access, as_system, for_job
from profiles.conf import plug_ins, tuning
from profiles.index.cache import index_of
from profiles.index.opened import OpenMemory
from profiles.jobs import queue
from profiles.llm.opinions import queue_opinions
from profiles.llm.rewording import queue_wording
from profiles.memory.history.merging import merge, overrule
from profiles.memory.history.undoing import spared
from profiles.memory.reading.summaries import summarise
from profiles.memory.writing.asking import doubt
from profiles.memory.writing.writer import Writer, writing
from profiles.models import Action, Job, Memory, Profile

JOB = "consolidate"
logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Totals:
    runs: int
    merged: int
    last_run: datetime | None


def consolidate(access: Access, *, trigger: Run.Trigger, dry: bool = False) -> Run:
    """Tidies the whole profile, whoever asks.

    A profile has at most one unfinished run. Whoever finds one joins it, so a killed run needs no lock to expire.
    """
    access = as_system(access.for_writing().profile)
    with access.locked() as profile:
        real = Run.objects.filter(profile=profile, is_dry=False)
        since = real.aggregate(since=Max("version", default=0))["since"]
        fresh = {"profile": profile, "trigger": trigger, "version": since}
        run = Run(is_dry=True, **fresh) if dry else real.get_or_create(finished_at=None, defaults=fresh)[0]
    return _Work(as_system(profile), run).do()


def queue_consolidation(profile: Profile, trigger: Run.Trigger) -> Job:
    pending = Job.objects.filter(profile=profile, kind=JOB, due_at__isnull=False).first()
    return pending or queue.enqueue(JOB, profile, payload=trigger)


def totals() -> Totals:
    finished = Run.objects.filter(is_dry=False, finished_at__isnull=False, profile__is_invented=False)
    return Totals(
        **finished.aggregate(runs=Count("id"), merged=Sum("merged_count", default=0), last_run=Max("finished_at"))
    )


def counts(groups: Iterable[dict[str, Any]]) -> dict[str, int]:
    merges = [len(group["memories"]) for group in groups if group["outcome"] == Outcome.MERGED]
    return {"merged_count": sum(merges), "new_memory_count": len(merges)}


@queue.handles(JOB, one_at_a_time=True)
def _consolidate_later(job: Job) -> None:
    if not Run.objects.filter(profile=job.profile, is_dry=False, finished_at__gte=job.created_at).exists():
        consolidate(for_job(job), trigger=Run.Trigger(job.open(job.profile)))


class _Work:
    """Strategies think outside any transaction. Each batch of what they propose is one, and is recorded in it."""

    def __init__(self, access: Access, run: Run) -> None:
        self.access, self.run = access, run
        self.seen = access.profile.version
        """Follows this run's own writes for as long as nobody else writes, so that the next run skips them."""
        self.is_complete = True
        self.displaced: set[UUID] = set()

    def do(self) -> Run:
        if self.seen > self.run.version:
            for strategy in (redundancy, conflict, *plug_ins("PREFSITE_STRATEGIES"), summarisation):
                self._follow(strategy)
        with self.access.locked() as profile:
            if self._is_open():
                self.run.finished_at = timezone.now()
                if self.is_complete and not self.run.errors:
                    self.run.version = self.seen
                self._save()
                if not self.run.is_dry:
                    _queue_for_model(profile, self.run)
        return self.run

    def _follow(self, strategy: Strategy) -> None:
        name, size = getattr(strategy, "__name__", type(strategy).__name__), tuning().consolidation_batch
        survey = self._survey()
        try:
            groups = list(strategy(survey))
        except Exception as error:
            with self.access.locked():
                if self._is_open():
                    self._record_failure(name, (), error)
                    self._save()
            return
        for start in range(0, len(groups), size):
            with writing(self.access, run=self.run.id) as writer:
                if not self._is_open():
                    return
                for group in groups[start : start + size]:
                    self._attempt(writer, name, group)
                if writer.changes and writer.profile.version == self.seen:
                    self.seen += 1
                self._save()

    def _survey(self) -> Survey:
        with self.access.locked() as profile:
            written = Memory.objects.filter(profile=profile, version__gt=self.run.version)
            changed = frozenset(written.values_list("id", flat=True))
        active = (memory for memory in index_of(profile).all() if memory.is_active and memory.id not in self.displaced)
        return Survey(profile, sorted(active, key=lambda memory: (memory.said_at, memory.created_at)), changed)

    def _attempt(self, writer: Writer, strategy: str, group: Group) -> None:
        if any(not (now := writer.get(each.id)) or now.updated_at != each.updated_at for each in group.memories):
            self.is_complete = False  # what was done meanwhile wins, and the next run looks again
            return
        before = dict(writer.changes)
        try:
            with transaction.atomic():
                result = None if self.run.is_dry else _carry_out(writer, group)
        except Exception as error:
            writer.changes = before
            self._record_failure(strategy, group.memories, error)
            return
        self.displaced |= {memory.id for memory in group.displaced}
        self.run.groups.append(
            {
                "strategy": strategy,
                "outcome": group.outcome.value,
                "reason": group.reason.value,
                "memories": [str(memory.id) for memory in group.memories],
                "result": result and str(result.id),
            }
        )

    def _record_failure(self, strategy: str, memories: Iterable[OpenMemory], error: Exception) -> None:
        logger.error("In run %s, %s failed", self.run.id, strategy, exc_info=error)
        ids = [str(memory.id) for memory in memories]
        self.run.errors.append({"strategy": strategy, "memories": ids, "error": type(error).__name__})

    def _is_open(self) -> bool:
        """Call with the profile locked. Another worker may have added to the run, or finished it."""
        if not self.run._state.adding:
            self.run.refresh_from_db()
        return self.run.finished_at is None

    def _save(self) -> None:
        for name, count in counts(self.run.groups).items():
            setattr(self.run, name, count)
        self.run.save()


def _carry_out(writer: Writer, group: Group) -> OpenMemory | None:
    first, *others = group.memories
    if group.outcome == Outcome.ASKED:
        doubt(writer, first, others[0], group.chance)
        return None
    if spared(writer.profile, Action(group.outcome), group.displaced or group.memories):
        raise ValueError("the person has undone this")
    if group.outcome == Outcome.SUMMARISED:
        summarise(writer, group.memories, group.reason)
        return None
    if group.outcome == Outcome.MERGED:
        return merge(writer, group.memories, group.reason, group.chance)
    return overrule(writer, first, others, group.reason, group.chance)


def _queue_for_model(profile: Profile, run: Run) -> None:
    summaries = [group["memories"] for group in run.groups if group["outcome"] == Outcome.SUMMARISED]
    summarised = {memory_id for memory_ids in summaries for memory_id in memory_ids}
    merges = [group["result"] for group in run.groups if group["outcome"] == Outcome.MERGED]
    for memory_ids in summaries + [[merged] for merged in merges if merged not in summarised]:
        queue_wording(profile, memory_ids)
    queue_opinions(profile)
