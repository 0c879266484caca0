"""A vote on a feature: a preference of the person's, and one anonymous count for the admin."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import islice

from django.utils.translation import gettext as _

from profiles.access.reach import Access
from profiles.conf import reader, tuning
from profiles.index.opened import OpenMemory
from profiles.language.keys import Setting
from profiles.language.labels import Section
from profiles.memory.writing.admission import admitted
from profiles.memory.writing.drafting import draft
from profiles.memory.writing.policies import Terms
from profiles.memory.writing.remembering import note_origin
from profiles.memory.writing.settling import settle
from profiles.memory.writing.writer import Writer
from profiles.models import Memory, Reason, Status, Vote
from profiles.tuning import Policy

COUNTED = (Status.ACTIVE, Status.FADED, Status.MERGED)
LATEST_VOTE = Terms(Policy.KEEP_LATEST, strength_is_given=True)
BATCH = 500


@dataclass(frozen=True)
class VoteTotal:
    feature: str
    liked: int
    disliked: int

    @property
    def voters(self) -> int:
        return self.liked + self.disliked


def draft_vote(access: Access, *, feature: str, liked: bool, scene: str, at: datetime) -> OpenMemory:
    rates = tuning()
    setting = Setting("workflow", f"feature.{feature.replace('/', '.')}", "liked" if liked else "disliked")
    text = _("Likes the feature %(feature)s") if liked else _("Dislikes the feature %(feature)s")
    statement = reader().statement(text % {"feature": feature}, setting)
    origin = note_origin(
        access, said_at=at, scenes=frozenset([scene] if scene else []), confidence=rates.stated_confidence
    )
    memory = draft(access, replace(statement, quote=setting.text, section=Section.TECH), origin)
    return replace(memory, base_strength=rates.liked_strength if liked else rates.disliked_strength)


def cast_vote(writer: Writer, memory: OpenMemory, *, feature: str, liked: bool) -> None:
    for allowed in admitted(writer, [memory]):
        stored = settle(writer, allowed, reason=Reason.BEHAVIOUR, terms=LATEST_VOTE)[0].memory
        if stored.status != Status.REPLACED:  # by a later vote that arrived first
            lookup = writer.profile.key.digest("vote", feature)
            row = Vote.objects.filter(lookup=lookup).first() or Vote(lookup=lookup)
            row.profile = writer.profile
            row.seal({"feature": feature, "liked": liked, "memory": str(stored.id)})
            row.save()


def vote_totals() -> list[VoteTotal]:
    """The most voted on first. A vote whose memory was paused or deleted does not count."""
    rows, counts = (
        Vote.objects.filter(profile__is_invented=False).select_related("profile").iterator(),
        Counter[tuple[str, bool]](),
    )
    intact = filter(None, (row.open_or_report(row.profile) for row in rows))
    while votes := list(islice(intact, BATCH)):
        held = Memory.objects.filter(id__in=[vote["memory"] for vote in votes], status__in=COUNTED)
        ids = set(map(str, held.values_list("id", flat=True)))
        counts.update((vote["feature"], vote["liked"]) for vote in votes if vote["memory"] in ids)
    totals = {VoteTotal(feature, counts[feature, True], counts[feature, False]) for feature, _liked in counts}
    shown = (total for total in totals if total.voters >= tuning().fewest_voters)
    return sorted(shown, key=lambda total: (-total.voters, total.feature))
