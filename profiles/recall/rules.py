"""Which rules fire for a request."""

from collections.abc import Callable, Iterable

from profiles.conf import reader, tuning
from profiles.index.cache import RULES, Index
from profiles.index.opened import OpenMemory
from profiles.language.reader import Request

LIKELY, UNLIKELY = 0.5, 0.1


def fired(index: Index, request: Request, *, intent: str, turn: Callable[[], int]) -> list[OpenMemory]:
    memories = [memory for memory in index.group(RULES) if memory.confidence > tuning().observed_confidence]
    topics = index.derived("topics", {each.content.rule.topic for each in memories if each.content.rule} - {""}, _read)
    return [
        memory
        for memory in memories
        if (rule := memory.content.rule)
        and (not rule.intents or intent in rule.intents)
        and (not rule.topic or _is_about(request, topics[rule.topic]))
        and (rule.min_turns <= 1 or turn() >= rule.min_turns)
    ]


def _read(topics: Iterable[str]) -> dict[str, Request]:
    return {topic: reader().request(topic, across_languages=True) for topic in topics}


def _is_about(request: Request, topic: Request) -> bool:
    """By a shared word, by meaning, or because the topic is a field such as cooking and the request lies in it."""
    rates = tuning()
    offset = rates.multilingual_offset * (request.vectors.english is None or topic.vectors.english is None)
    cosine = request.vectors.cosine(topic.vectors) - offset
    fields = [request.topics[name] for name, chance in topic.topics.items() if chance >= LIKELY]
    # In the topic's own field half the likeness is enough, and well outside it more is needed.
    scale = 1 if not fields else 0.5 if max(fields) >= LIKELY else 1.5 if max(fields) < UNLIKELY else 1
    return bool(topic.keywords & request.keywords) or cosine >= rates.rule_topic_similarity * scale
