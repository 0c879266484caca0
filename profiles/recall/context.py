"""Answer "what matters for the next reply?"."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice
from uuid import UUID

from profiles.access.reach import Access
from profiles.conf import reader
from profiles.index.cache import ANSWERS, PINNED, Index, index_of
from profiles.index.opened import OpenMemory
from profiles.language.labels import Section
from profiles.language.secrets import without_secrets
from profiles.language.text import fold
from profiles.language.voice import without_recalled_context
from profiles.language.wishes import is_conditional
from profiles.memory.consent import may_see, shown
from profiles.memory.disclosures import disclose
from profiles.memory.preferences import by_precedence
from profiles.models import Disclosure
from profiles.recall import prompt
from profiles.recall.relevance import relevant

DEFAULT_LIMIT = 5
DEFAULT_TOKENS = 1000


class Why(StrEnum):
    PINNED = "pinned"
    RULE = "rule"
    STANDING = "standing"
    RELEVANT = "relevant"


@dataclass(frozen=True)
class Recalled:
    memory: OpenMemory
    reason: Why


@dataclass(frozen=True)
class Context:
    id: UUID
    prompt: str
    scene: str | None
    intent: str
    memories: list[Recalled]


def recall(
    access: Access,
    *,
    query: str,
    conversation_id: str = "",
    scene: str | None = None,
    intent: str | None = None,
    limit: int = DEFAULT_LIMIT,
    max_tokens: int = DEFAULT_TOKENS,
) -> Context:
    index = index_of(access.profile)
    request = reader().request(without_recalled_context(query), across_languages=not index.is_all_english)
    scene, intent = scene and without_secrets(scene), without_secrets(intent) if intent else request.intent

    def applies(memory: OpenMemory) -> bool:
        in_scene = not memory.content.scenes or scene in memory.content.scenes or memory.content.pinned
        return memory.is_active and in_scene and may_see(access, index, memory)

    always = {Why.PINNED: index.group(PINNED), Why.STANDING: filter(_is_standing, index.group(ANSWERS))}
    chosen: dict[UUID, Recalled] = {}
    for reason, memories in always.items():
        for memory in _in_force(by_precedence(memories), index, applies):
            chosen.setdefault(memory.id, Recalled(memory, reason))
    others = (memory for memory in relevant(index, request) if memory.id not in chosen)
    for memory in islice(_in_force(others, index, applies), limit):
        chosen[memory.id] = Recalled(memory, Why.RELEVANT)

    given = _within(max_tokens, chosen.values())
    served = [(each.memory, each.reason.value) for each in given]
    return Context(
        id=disclose(
            access, Disclosure.Route.CONTEXT, served, conversation_id=conversation_id, scene=scene, intent=intent
        ),
        prompt=prompt.block([prompt.line(each.memory) for each in given]),
        scene=scene,
        intent=intent,
        memories=[Recalled(shown(access, index, [each.memory])[0], each.reason) for each in given],
    )


def _is_standing(memory: OpenMemory) -> bool:
    """About how to answer, whatever is asked."""
    return memory.content.section == Section.STYLE and not is_conditional(fold(memory.text))


def _in_force(
    memories: Iterable[OpenMemory], index: Index, applies: Callable[[OpenMemory], bool]
) -> Iterator[OpenMemory]:
    """Of several memories with one key, only one is in force: the scene's own before the universal."""
    for memory in filter(applies, memories):
        if setting := memory.content.setting:
            rivals = by_precedence(filter(applies, index.group(setting.name)))
            if memory.id != max(rivals, key=lambda rival: bool(rival.content.scenes), default=memory).id:
                continue
        yield memory


def _within(max_tokens: int, recalled: Iterable[Recalled]) -> list[Recalled]:
    """A memory is given whole or not at all. A pinned one is given whatever the budget."""
    left, given = max_tokens - prompt.tokens(prompt.OPENING + prompt.CLOSING), []
    for each in recalled:
        cost = prompt.tokens(prompt.line(each.memory))
        if cost <= left or each.reason == Why.PINNED:
            left -= cost
            given.append(each)
    return given
