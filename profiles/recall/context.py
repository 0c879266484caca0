"""Answer "what matters for the next reply?"."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.conf import settings

from profiles.access.reach import Access
from profiles.index.opened import OpenMemory
from profiles.memory.consent import shown
from profiles.memory.conversations import Line
from profiles.memory.disclosures import disclose
from profiles.memory.fading import renew
from profiles.memory.overview import summary_of
from profiles.memory.reading import memories_of
from profiles.models import Disclosure, Status
from profiles.questions.listing import OpenQuestion
from profiles.questions.offering import offer
from profiles.recall import prompt
from profiles.recall.arbitration import Overruled, arbitrate, values_of
from profiles.recall.choosing import Recalled, choose
from profiles.recall.earlier import earlier_lines
from profiles.recall.situation import Situation

DEFAULT_LIMIT = 5
DEFAULT_TOKENS = 1000
FALLBACKS = {"language/language": "language/responseLanguage"}


@dataclass(frozen=True)
class Block:
    """What would be given. Composing it changes nothing and logs nothing."""

    prompt: str
    scene: str | None
    intent: str
    memories: list[Recalled]
    overruled: list[Overruled]
    over_budget: list[OpenMemory]
    params: dict[str, Any]
    conversations: list[Line]
    defaults: list[str]
    profile: str | None
    in_profile: list[OpenMemory]


@dataclass(frozen=True)
class Context(Block):
    id: UUID
    question: OpenQuestion | None


def recall(
    access: Access,
    *,
    query: str,
    conversation_id: str = "",
    scene: str | None = None,
    intent: str | None = None,
    include_profile: bool = False,
    limit: int = DEFAULT_LIMIT,
    max_tokens: int = DEFAULT_TOKENS,
) -> Context:
    situation = Situation(access, query, conversation_id=conversation_id, scene=scene, intent=intent)
    block = compose(situation, include_profile=include_profile, limit=limit, max_tokens=max_tokens)
    question = offer(access, intent=block.intent)
    served = [
        *((each.memory, each.reason.value) for each in block.memories),
        *((memory, "profile") for memory in block.in_profile),
        *((memory, "question") for memory in (question.memories if question else ())),
    ]
    context_id = disclose(
        access,
        Disclosure.Route.CONTEXT,
        served,
        conversation=situation.conversation,
        scene=block.scene,
        intent=block.intent,
        overruled=[{"id": str(each.id), "by": str(each.by), "reason": each.reason} for each in block.overruled],
    )
    renew(access.profile, (each.memory for each in block.memories))
    return Context(**vars(block), id=context_id, question=question)


def compose(
    situation: Situation, *, include_profile: bool = False, limit: int = DEFAULT_LIMIT, max_tokens: int = DEFAULT_TOKENS
) -> Block:
    access, budget = situation.access, prompt.Budget(max_tokens)
    chosen, overruled = choose(situation, limit)
    reasons = {each.memory: each.reason for each in chosen}
    affordable = [
        memory for memory in reasons if budget.spend(prompt.memory_line(memory), regardless=memory.is_binding)
    ]
    lines, given = prompt.memory_lines(affordable)

    def add(line: str) -> bool:
        if fits := budget.spend(line):
            lines.append(line)
        return fits

    earlier = earlier_lines(
        access, situation.query, situation.request, scene=situation.scene, conversation=situation.conversation
    )
    earlier = [line for line in earlier if add(prompt.conversation_line(line))]
    summary, in_profile = _profile(access, overruled) if include_profile else (None, [])
    if summary:
        add(prompt.other_line("In short", summary))
    return Block(
        defaults=[text for text in _defaults(list(reasons)) if add(prompt.other_line("By default", text))],
        prompt=prompt.block(lines),
        scene=situation.scene,
        intent=situation.intent,
        memories=[
            Recalled(view, reasons[memory]) for memory in given for view in shown(access, situation.index, [memory])
        ],
        overruled=overruled,
        over_budget=[memory for memory in reasons if memory not in affordable],
        params={
            name: value for memory in given if memory.content.rule for name, value in memory.content.rule.params.items()
        },
        conversations=earlier,
        profile=summary,
        in_profile=in_profile,
    )


def _profile(access: Access, overruled: list[Overruled]) -> tuple[str, list[OpenMemory]]:
    memories = memories_of(access, statuses=[Status.ACTIVE])
    _, overruled_everywhere = arbitrate([each for each in memories if each.content.setting and not each.content.scenes])
    losers = {each.id for each in overruled + overruled_everywhere}
    return summary_of([memory for memory in memories if memory.id not in losers])


def _defaults(memories: list[OpenMemory]) -> list[str]:
    """The operator's defaults, each of which gives way to the person's own value for its key."""
    own = {FALLBACKS.get(name, name) for memory in memories for name in values_of(memory)}
    return [text for name, text in settings.PREFSITE_DEFAULTS.items() if name not in own]
