"""Which rules fire for a request."""

from collections.abc import Callable

from profiles.conf import reader, tuning
from profiles.index.cache import RULES, Index
from profiles.index.opened import OpenMemory
from profiles.language.reader import Request

LIKELY, UNLIKELY = 0.5, 0.1


def fired(index: Index, request: Request, *, intent: str, turn: Callable[[], int]) -> list[OpenMemory]:
    memories = [memory for memory in index.group(RULES) if memory.confidence > tuning().observed_confidence]
    wanted = {each.content.rule.topic for each in memories if each.content.rule} - {""}
    topics = _read_topics(index, wanted, across_languages=request.vectors.multilingual is not None)
    return [
        memory
        for memory in memories
        if (rule := memory.content.rule)
        and (not rule.intents or intent in rule.intents)
        and (not rule.topic or _is_about(request, topics[rule.topic]))
        and (rule.min_turns <= 1 or turn() >= rule.min_turns)
    ]


def _read_topics(index: Index, topics: set[str], *, across_languages: bool) -> dict[str, Request]:
    """Each is read once, so a new rule costs only its own topic, in the encoders that the request has met."""
    last: list[dict[str, Request]] = index.derived(f"topics {across_languages}", None, lambda _: [{}])
    known = last[0]
    if known.keys() != topics:
        new = sorted(topics - known.keys())
        # Several are quicker in one batch, even with both encoders.
        vectors = dict(zip(new, reader().encoders.statements(new), strict=True)) if len(new) > 1 else {}
        known = last[0] = {
            topic: known.get(topic)
            or reader().request(topic, across_languages=across_languages, vectors=vectors.get(topic))
            for topic in topics
        }
    return known


def _is_about(request: Request, topic: Request) -> bool:
    """By a shared word, by meaning, or because the topic is a field such as cooking and the request lies in it."""
    rates = tuning()
    offset = rates.multilingual_offset * (request.vectors.english is None or topic.vectors.english is None)
    cosine = request.vectors.cosine(topic.vectors) - offset
    fields = [request.topics[name] for name, chance in topic.topics.items() if chance >= LIKELY]
    # In the topic's own field half the likeness is enough, and well outside it more is needed.
    scale = 1 if not fields else 0.5 if max(fields) >= LIKELY else 1.5 if max(fields) < UNLIKELY else 1
    return bool(topic.keywords & request.keywords) or cosine >= rates.rule_topic_similarity * scale
