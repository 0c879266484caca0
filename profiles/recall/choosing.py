"""Choose the memories and notes for a situation, most important first."""

import math
from dataclasses import dataclass
from enum import StrEnum

from profiles.index.cache import ANSWERS, PINNED
from profiles.index.notes import OpenNote
from profiles.index.opened import OpenMemory
from profiles.language.keys import KNOWN_KEYS
from profiles.language.labels import CODE_INTENTS, Aim, Section
from profiles.memory.reading.precedence import by_precedence
from profiles.memory.reading.profile import in_brief
from profiles.memory.writing.judging import Verdict, closest, compare
from profiles.models import Rank
from profiles.recall.arbitration import Overruled, arbitrate, contenders
from profiles.recall.past import recall_past, relevant_notes
from profiles.recall.relevance import relevant
from profiles.recall.rules import fired
from profiles.recall.situation import Situation

DEFAULT_LIMIT, MOST_NOTES = 5, 3
BESIDE_VITAL = 4
"""Constraints count towards the limit, but leave room for this many other memories."""
SURELY_RECOLLECTED, BEARING_ON_THE_PAST = 8, 2
MAY_BE_PAST = 0.03
"""From this chance, a request counts as one about the past if something that was said is close to it."""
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
    doubted_by: OpenMemory | None = None
    """Newer words that may have ended it, until the person has answered."""


@dataclass(frozen=True)
class Chosen:
    given: dict[OpenMemory | OpenNote, Why]
    """Most important first."""
    vital: list[OpenMemory]
    overruled: list[Overruled]
    passed_over: int
    """How many more bear on the request."""


def choose(situation: Situation, limit: int | None) -> Chosen:
    """With no `limit`, a question about the person or their past gets all that may answer it."""
    index, is_open_ended = situation.index, situation.aim in (Aim.OVERVIEW, Aim.PAST)
    rules = [
        memory
        for request in situation.requests
        for memory in fired(index, request, intent=situation.intent, turn=lambda: situation.turn)
    ]
    rules = by_precedence([*rules, *(memory for memory in situation.carried if memory.content.rule)])
    code_style = [memory for name in CODE_STYLE if situation.intent in CODE_INTENTS for memory in index.group(name)]
    found = relevant(index, situation.requests)
    always = {
        Why.PINNED: by_precedence(index.group(PINNED)),
        Why.RULE: sorted(rules, key=lambda memory: not memory.is_binding),
        Why.STANDING: by_precedence([*filter(_is_standing, index.group(ANSWERS)), *code_style]),
    }
    given: dict[OpenMemory | OpenNote, Why] = {}
    for reason, memories in always.items():
        for memory in filter(situation.applies, memories):
            given.setdefault(memory, reason)

    def is_more(memory: OpenMemory) -> bool:
        return not (memory.content.rule or memory in given) and situation.applies(memory)

    vital = [
        *filter(is_more, dict.fromkeys([*found.vital, *(each for each in situation.carried if each.content.is_vital)]))
    ]
    given |= dict.fromkeys(vital, Why.RELEVANT)
    ranked: list[OpenMemory | OpenNote] = [*filter(is_more, dict.fromkeys([*situation.carried, *found.others]))]
    if situation.aim == Aim.OVERVIEW:
        ranked = [each for each in in_brief(filter(situation.may_see, index.all())) if each not in given]
    elif situation.aim == Aim.PAST:
        recollected = [each for each in recall_past(situation) if each not in given]
        ranked = [*dict.fromkeys([*recollected[:SURELY_RECOLLECTED], *ranked[:BEARING_ON_THE_PAST], *recollected])]
    elif situation.request.aims[Aim.PAST] >= MAY_BE_PAST and (recollected := recall_past(situation)):
        ranked, is_open_ended = [*dict.fromkeys([*ranked[:DEFAULT_LIMIT], *recollected])], True
    else:
        ranked += relevant_notes(situation)
    room: dict[type, float] = {
        OpenMemory: (math.inf if is_open_ended else DEFAULT_LIMIT) if limit is None else limit,
        OpenNote: math.inf if is_open_ended else MOST_NOTES,
    }
    room[OpenMemory], passed_over = max(room[OpenMemory] - len(vital), min(room[OpenMemory], BESIDE_VITAL)), 0
    for said in ranked:
        room[type(said)] -= 1
        if room[type(said)] < 0:
            passed_over += 1
        elif isinstance(said, OpenNote) or not said.is_active or situation.aim == Aim.OVERVIEW:
            given[said] = Why.RELEVANT
        else:
            # Its key's other values come too, since the one in force may be worded less like the request.
            for rival in filter(situation.applies, contenders(index, said)):
                given.setdefault(rival, Why.RELEVANT)

    winners, overruled = arbitrate(
        memories := [each for each in given if isinstance(each, OpenMemory) and each.is_active]
    )
    overruled += _contradicted_in_scene(winners)
    losers = {memory.id for memory in {*memories} - {*winners}} | {each.id for each in overruled}
    return Chosen({said: why for said, why in given.items() if said.id not in losers}, vital, overruled, passed_over)


def _contradicted_in_scene(memories: list[OpenMemory]) -> list[Overruled]:
    """A universal memory gives way to its opposite in this scene."""
    return [
        Overruled(general.id, local.id, "scene")
        for local in memories
        if local.content.scenes and local.rank > Rank.INFERRED
        for general in _rivals(local, [each for each in memories if not (each.content.scenes or each.is_binding)])
        if compare(local, general).verdict == Verdict.REPLACES
    ]


def _rivals(local: OpenMemory, general: list[OpenMemory]) -> list[OpenMemory]:
    """A request can spare the judge one reading for each. Keys take none."""
    keyed = [
        each
        for each in general
        if local.content.setting in each.claim.refuses or each.content.setting in local.claim.refuses
    ]
    return keyed + closest(local, (each for each in general if not (each.content.setting or each in keyed)))[:1]


def _is_standing(memory: OpenMemory) -> bool:
    """About how to answer, whatever is asked."""
    return memory.content.section == Section.STYLE and not memory.content.rule
