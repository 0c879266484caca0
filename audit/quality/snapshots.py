"""Keep each profile's scores, and add them up once a day, so that no page has to."""

from collections import Counter, defaultdict
from statistics import fmean
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from audit.models import ProfileQuality, Snapshot
from audit.quality.faults import Fault, Finding, LastScoring
from audit.quality.scores import Part, scores
from profiles.access.reach import as_system
from profiles.index.rows import changed_since
from profiles.models import Memory, Profile


def score_profile(profile: Profile) -> None:
    last = ProfileQuality.objects.filter(profile=profile).first()
    written = Memory.objects.filter(profile=profile, version__gt=last.version if last else 0)
    pairs = [
        Finding(fault, frozenset(map(UUID, ids)))
        for fault in (Fault.CONTRADICTION, Fault.DUPLICATE)
        for ids in (last.faults.get(fault, []) if last else [])
    ]
    judged = LastScoring(frozenset(written.values_list("id", flat=True)), pairs)
    # Not from the cache, or going through everyone would push out those who are talking.
    scored = scores(profile, changed_since(profile, 0), judged=judged).values()
    if not scored:
        ProfileQuality.objects.filter(profile=profile).delete()
        return
    faults = defaultdict(list)
    for finding in {finding for score in scored for finding in score.findings}:
        faults[finding.fault].append(sorted(map(str, finding.memories)))
    with as_system(profile).locked():
        ProfileQuality(
            profile=profile,
            day=timezone.localdate(),
            version=profile.version,
            memories=len(scored),
            score=fmean(score.total for score in scored),
            parts={part: fmean(score.parts[part] for score in scored) for part in Part},
            faults={fault: sorted(found) for fault, found in faults.items()},
        ).save()


def take_snapshot() -> Snapshot:
    return Snapshot.objects.update_or_create(day=timezone.localdate(), defaults={"figures": site_figures()})[0]


def site_figures() -> dict[str, float]:
    """Scores are means over memories, so a large profile counts for more than a small one."""
    counts: Counter[str] = Counter(dict.fromkeys(["profiles", "memories", *Fault.values], 0))
    sums: dict[str, float] = defaultdict(float)
    for row in scored_profiles().iterator():
        counts.update({fault: len(found) for fault, found in row.faults.items()}, profiles=1, memories=row.memories)
        for name, mean in {"score": row.score, **row.parts}.items():
            sums[name] += mean * row.memories
    return {**counts, **{name: total / counts["memories"] for name, total in sums.items()}}


def scored_profiles() -> QuerySet[ProfileQuality]:
    return ProfileQuality.objects.filter(profile__is_invented=False)
