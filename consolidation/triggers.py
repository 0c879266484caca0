"""Which profiles are due for a run."""

from datetime import timedelta

from django.db.models import BigIntegerField, Count, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from consolidation.models import Run
from profiles.conf import tuning
from profiles.models import Profile, Status

LATELY = timedelta(minutes=5)
IS_ACTIVE = Q(memory__status=Status.ACTIVE)


def changed_profiles() -> QuerySet[Profile]:
    """Those with enough memories to be worth a nightly run."""
    return _holding(tuning().consolidate_from)


def grown_profiles() -> QuerySet[Profile]:
    """Those that have just passed the size at which a run does not wait for the night."""
    size = tuning().consolidate_at_once_from
    known = IS_ACTIVE & Q(memory__created_at__lt=_of_last_run("started_at"))
    recent = _holding(size + 1).filter(changed_at__gte=timezone.now() - LATELY)
    return recent.alias(known=Count("memory", filter=known)).filter(known__lte=size)


def _holding(fewest: int) -> QuerySet[Profile]:
    changed = Profile.objects.alias(seen=Coalesce(_of_last_run("version"), 0, output_field=BigIntegerField())).filter(
        version__gt=F("seen")
    )
    return changed.alias(held=Count("memory", filter=IS_ACTIVE)).filter(held__gte=fewest)


def _of_last_run(field: str) -> Subquery:
    runs = Run.objects.filter(profile=OuterRef("id"), is_dry=False, finished_at__isnull=False)
    return Subquery(runs.order_by("-started_at").values(field)[:1])
