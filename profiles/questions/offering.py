"""Find things worth asking, and hand an agent at most one a day."""

from collections import Counter
from datetime import timedelta

from django.utils import timezone

from profiles.access.reach import Access, as_system
from profiles.conf import tuning
from profiles.index.cache import ANSWERS, index_of
from profiles.index.opened import OpenMemory
from profiles.language.labels import CODE_INTENTS
from profiles.memory.reading.profile import SKILL_SECTIONS
from profiles.memory.writing.asking import WEEK, ask
from profiles.memory.writing.writer import Writer, writing
from profiles.models import Conversation, Disclosure, Profile, Question, Scope
from profiles.questions.listing import OpenQuestion, questions_of

FIRST_CHOICES = (Question.Kind.STYLE, Question.Kind.ORDER)
MOST_REVIEWS = 3


def offer(access: Access, *, intent: str) -> OpenQuestion | None:
    profile, now = access.profile, timezone.now()
    was_asked_today = profile.asked_at and profile.asked_at > now - timedelta(days=1)
    # "Try it" must not use up the day's question.
    if was_asked_today or access.by_person or not (profile.has_memory and access.may(Scope.WRITE)):
        return None
    waiting = [question for question in questions_of(access) if question.kind not in FIRST_CHOICES]
    if not (waiting or _is_newcomer(access)):
        return None
    with access.locked() as locked:
        if locked.asked_at != profile.asked_at:
            return None
        question = waiting[0] if waiting else _first_choice(profile, intent)
        Profile.objects.filter(id=profile.id).update(asked_at=now)
        Question.objects.filter(id=question.id).update(offered_at=now)
    return question


def ask_about_gap(writer: Writer, memory: OpenMemory) -> None:
    """They know one thing well, and have started on another like it."""
    if not (level := _level(memory)):
        return
    for other in writer.all():
        if other.content.topics & memory.content.topics and {level, _level(other)} == {"beginner", "expert"}:
            ask(writer, Question.Kind.GAP, *((memory, other) if level == "beginner" else (other, memory)))
            return


def review(profile: Profile) -> int:
    """Once a week, asks about a few old memories that are much used, or are spoken keys. Returns how many."""
    rates, now = tuning(), timezone.now()
    reviews = Question.objects.filter(profile=profile, kind=Question.Kind.REVIEW)
    if reviews.filter(created_at__gt=now - WEEK).exists():
        return 0
    contexts = Disclosure.objects.filter(profile=profile, route=Disclosure.Route.CONTEXT, at__gt=now - 4 * WEEK)
    uses = Counter(each["id"] for served in contexts.values_list("served", flat=True) for each in served)
    asked, long_ago = set(reviews.values_list("memory_id", flat=True)), now - timedelta(days=rates.review_age_days)
    stale = [
        memory
        for memory in index_of(profile).all()
        if memory.is_active
        and memory.said_at < long_ago
        and (uses[str(memory.id)] >= rates.review_uses or (memory.content.setting and memory.is_their_word))
        and memory.id not in asked
    ]
    if not stale:
        return 0
    with writing(as_system(profile)) as writer:
        chosen = sorted(stale, key=lambda memory: -uses[str(memory.id)])[:MOST_REVIEWS]
        return sum(ask(writer, Question.Kind.REVIEW, memory) for memory in chosen if writer.get(memory.id))


def _level(memory: OpenMemory) -> str | None:
    skill = memory.content.reading.skill if memory.is_active and memory.content.section in SKILL_SECTIONS else None
    return skill[1] if skill else None


def _is_newcomer(access: Access) -> bool:
    """Early on, never asked before, and with nothing known of how they like their answers."""
    profile, first = access.profile, tuning().newcomer_conversations
    return not (
        profile.asked_at
        or profile.details.privacy.learning_paused
        or index_of(profile).group(ANSWERS)
        or Conversation.objects.filter(profile=profile)[first:].exists()
    )


def _first_choice(profile: Profile, intent: str) -> OpenQuestion:
    kind = Question.Kind.ORDER if intent in CODE_INTENTS else Question.Kind.STYLE
    return OpenQuestion(Question.objects.create(profile=profile, kind=kind).id, kind, None, None)
