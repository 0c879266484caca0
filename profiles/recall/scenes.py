"""Guess the scene of a request that names none."""

from collections import defaultdict
from collections.abc import Callable

from django.utils import timezone

from profiles.access.reach import Access
from profiles.conf import tuning
from profiles.index.cache import IN_SCENES, Index
from profiles.index.notes import OpenNote
from profiles.index.opened import OpenMemory
from profiles.language.reader import Request
from profiles.language.terms import keywords
from profiles.memory.writing.lines import Line, recent

RECENT_CONVERSATIONS = 40
MEMORIES_READ = 30
NO_SCENE = 0.25
"""What a scene has to beat, by the margin, even with no rival."""
TOPIC, AGENT, HOUR = 0.3, 0.3, 0.15
FEWEST_HABITS = 3
"""Who asks, and when, count only after this many conversations in named scenes."""


def predict(
    access: Access,
    index: Index,
    request: Request,
    notes: list[OpenNote],
    *,
    may_see: Callable[[OpenMemory], bool],
    last_guess: str | None,
) -> str | None:
    """The last guess for this conversation stands until another scene clearly wins. When unsure, None."""
    memories = defaultdict(list)
    for memory in filter(may_see, index.group(IN_SCENES)):
        for scene in memory.content.scenes:
            memories[scene].append(memory)
    if not memories:
        return None
    lines = recent(access.profile, RECENT_CONVERSATIONS)
    scores = {
        scene: _fit(scene, held, lines, notes, request) + _habit(scene, lines, access)
        for scene, held in memories.items()
    }
    best = max(scores, key=scores.__getitem__)
    runner_up = max([NO_SCENE, *(score for scene, score in scores.items() if scene != best)])
    if scores[best] - runner_up >= tuning().scene_margin:
        return best
    return last_guess if last_guess in memories else None


def _fit(scene: str, memories: list[OpenMemory], lines: list[Line], notes: list[OpenNote], request: Request) -> float:
    """How like the request is to what was said and asked in this scene."""
    asks = [ask for line in lines if line.talk.scene == scene for ask in line.talk.asks]
    topics = {scene, *(topic for memory in memories for topic in memory.content.topics), *(ask.topic for ask in asks)}
    asked = {word for memory in memories[-MEMORIES_READ:] for word in memory.keywords}
    asked.update(*(note.keywords for note in notes if note.scene == scene))
    # "My kettle does not work" is not about work.
    shared = len(asked & request.keywords - keywords(scene)) / max(len(request.keywords), 1)
    return max(
        shared,
        *(request.vectors.cosine(memory.vectors) for memory in memories if "answers" not in memory.content.topics),
        0,
    ) + TOPIC * max(request.topics.get(topic, 0) for topic in topics - {"answers"})


def _habit(scene: str, lines: list[Line], access: Access) -> float:
    """The share of conversations with this agent, and of those at about this hour, that were in this scene."""
    hour = timezone.now().hour
    with_agent = [line for line in lines if access.agent and line.agent_id == access.agent.id]
    at_this_hour = [line for line in lines if (line.at.hour - hour + 1) % 24 <= 2]
    return sum(
        weight * sum(line.talk.scene == scene for line in alike) / len(alike)
        for weight, alike in ((AGENT, with_agent), (HOUR, at_this_hour))
        if len(alike) >= FEWEST_HABITS
    )
