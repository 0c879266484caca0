"""Choose the memories for a situation, most important first."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import islice

from profiles.index.cache import ANSWERS, PINNED
from profiles.index.opened import OpenMemory
from profiles.language.compare import Verdict, compare
from profiles.language.keys import KNOWN_KEYS
from profiles.language.labels import CODE_INTENTS, Section
from profiles.memory.preferences import by_precedence
from profiles.models import Rank
from profiles.recall.arbitration import Overruled, arbitrate, contenders
from profiles.recall.relevance import relevant
from profiles.recall.rules import fired
from profiles.recall.situation import Situation

CODE_STYLE = [name for name, key in KNOWN_KEYS.items() if key.topic == "code"]


class Why(StrEnum):
    PINNED = "pinned"
    RULE = "rule"
    STANDING = "standing"
    RELEVANT = "relevant"


@dataclass(frozen=True)
class Recalled:
    memory: OpenMemory
    reason: Why


def choose(situation: Situation, limit: int) -> tuple[list[Recalled], list[Overruled]]:
    index = situation.index
    rules = by_precedence(fired(index, situation.request, intent=situation.intent, turn=lambda: situation.turn))
    code_style = [memory for name in CODE_STYLE if situation.intent in CODE_INTENTS for memory in index.group(name)]
    always = {
        Why.PINNED: by_precedence(index.group(PINNED)),
        Why.RULE: sorted(rules, key=lambda memory: not memory.is_binding),
        Why.STANDING: by_precedence([*filter(_is_standing, index.group(ANSWERS)), *code_style]),
    }
    reasons: dict[OpenMemory, Why] = {}
    for reason, memories in always.items():
        for memory in filter(situation.applies, memories):
            reasons.setdefault(memory, reason)
    others = (each for each in relevant(index, situation.request) if not (each.content.rule or each in reasons))
    for memory in islice(filter(situation.applies, others), limit):
        # Its key's other values come too, so that the one in force is given even if it is worded less like the request.
        for rival in filter(situation.applies, contenders(index, memory)):
            reasons.setdefault(rival, Why.RELEVANT)
    winners, overruled = arbitrate(list(reasons))
    overruled += _contradicted_in_scene(winners)
    losers = {each.id for each in overruled}
    return [Recalled(memory, reasons[memory]) for memory in winners if memory.id not in losers], overruled


def _contradicted_in_scene(memories: list[OpenMemory]) -> list[Overruled]:
    """A universal memory gives way to its opposite in this scene."""
    return [
        Overruled(general.id, local.id, "scene")
        for local in memories
        if local.content.scenes and local.rank > Rank.INFERRED
        for general in memories
        if not (general.content.scenes or general.is_binding)
        and compare(local.claim, general.claim) == Verdict.REPLACES
    ]


def _is_standing(memory: OpenMemory) -> bool:
    """About how to answer, whatever is asked."""
    return memory.content.section == Section.STYLE and not memory.content.rule
