"""The daily round. It only records what reading already takes into account, so a missed day costs nothing."""

import logging
from collections import Counter

from profiles.access.retractions import flush_after_commit
from profiles.behaviour.patterns import decay_patterns
from profiles.jobs.scrubbing import scrub_after_commit
from profiles.memory.history.fading import fade
from profiles.memory.history.rereading import check_readings, resume_rereading
from profiles.memory.privacy.forget_requests import finish_forgetting
from profiles.memory.privacy.pruning import prune
from profiles.memory.privacy.transcripts import expired_transcripts
from profiles.memory.writing.notes import prune_notes
from profiles.models import Profile
from profiles.questions.offering import review
from profiles.transfer.joining import resume_joining
from profiles.transfer.uploads import sweep
from profiles.webhooks import prune_deliveries

logger = logging.getLogger(__name__)


def upkeep() -> Counter[str]:
    """One profile's failure is logged, and the rest go on."""
    counts = Counter(faded=0, forgotten=0, questions=0, pruned=prune() + prune_deliveries())
    profile = None
    for profile_id in list(Profile.objects.filter(erased_at=None).values_list("id", flat=True)):
        try:
            profile = Profile.objects.get(id=profile_id)
            decay_patterns(profile)
            check_readings(profile)
            counts.update(
                faded=fade(profile),
                forgotten=finish_forgetting(profile),
                questions=review(profile),
                pruned=expired_transcripts(profile).delete()[0] + prune_notes(profile),
            )
        except Exception:
            logger.exception("The upkeep of profile %s failed", profile_id)
    sweep()
    if profile and counts["pruned"]:
        scrub_after_commit(profile)
    pick_up()
    logger.info("Upkeep: %(faded)d faded, %(questions)d questions asked, %(pruned)d rows pruned", counts)
    return counts


def pick_up() -> None:
    """What a kill or an upgrade left undone. Also run at each start."""
    resume_rereading()
    resume_joining()
    flush_after_commit()
