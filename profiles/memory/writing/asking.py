"""Put a question to the person. One that was asked, answered or not, is not asked again."""

from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from profiles.conf import tuning
from profiles.index.opened import OpenMemory
from profiles.language.dates import undated
from profiles.language.text import wording
from profiles.memory.writing.writer import Writer
from profiles.models import Fingerprint, Profile, Question, Rank

ASKED = "asked"
WEEK = timedelta(days=7)


def ask(writer: Writer, kind: Question.Kind, memory: OpenMemory, rival: OpenMemory | None = None) -> bool:
    """Whether the question is new."""
    return Question.objects.get_or_create(
        profile=writer.profile, kind=kind, memory_id=memory.id, rival_id=rival.id if rival else None
    )[1]


def doubt(writer: Writer, new: OpenMemory, old: OpenMemory, chance: float | None = None) -> bool:
    """Whether the question is new. The judge raises none about a memory that is already in doubt."""
    ids = new.id, old.id
    asked = Question.objects.filter(Q(memory_id__in=ids) | Q(rival_id__in=ids), kind=Question.Kind.CONFLICT)
    for *pair, answered_at in asked.values_list("memory_id", "rival_id", "answered_at"):
        is_open = not answered_at and all((each := writer.get(one)) and each.is_current for one in pair)
        if {*pair} == {*ids} or (is_open and chance is not None):
            return False
    Question.objects.create(
        profile=writer.profile,
        kind=Question.Kind.CONFLICT,
        memory_id=new.id,
        rival_id=old.id,
        chance=chance,
        due_at=_next_free_time(writer.profile) if writer.run else timezone.now(),
    )
    writer.count_act(ASKED, chance)
    return True


def mark_answered(profile: Profile, new: OpenMemory, old: OpenMemory) -> None:
    Fingerprint.keep(profile, Fingerprint.Kind.ANSWERED, [_mark(profile, new, old)])


def was_answered(profile: Profile, one: OpenMemory, other: OpenMemory) -> bool:
    """Whether the person has said that the older stands, in spite of these very words."""
    return Fingerprint.objects.filter(digest=_mark(profile, one, other)).exists()


def ask_if_due(writer: Writer, observed: OpenMemory) -> None:
    if observed.content.awaits_answer:
        ask(writer, Question.Kind.CONSENT, observed)
    elif observed.corroborations >= tuning().recurrences_to_ask or (
        observed.content.rule and observed.rank == Rank.INFERRED
    ):
        ask(writer, Question.Kind.CONFIRM, observed)


def _mark(profile: Profile, *pair: OpenMemory) -> str:
    return profile.key.digest("answered", "\n".join(sorted(wording(undated(memory.text)) for memory in pair)))


def _next_free_time(profile: Profile) -> datetime:
    """Tidying may find many doubts at once. They come due a few a week."""
    now, most = timezone.now(), max(tuning().questions_a_week, 1)
    dates = Question.objects.filter(profile=profile, kind=Question.Kind.CONFLICT).values_list("due_at", flat=True)
    return max([now, *(due + WEEK for due in dates.order_by("-due_at")[most - 1 : most])])
