"""What bears on a request and yet is not in its block, and why. Only the person is shown this."""

from dataclasses import dataclass

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from profiles.index.cache import ANSWERS, PINNED, RULES
from profiles.index.opened import OpenMemory
from profiles.memory.privacy.access_log import WhyWithheld, why_withheld
from profiles.memory.privacy.consent import may_see
from profiles.recall.context import Block
from profiles.recall.relevance import relevant
from profiles.recall.rules import fired
from profiles.recall.situation import Situation

MOST = 20


class Cause(TextChoices):
    """For a memory that the agent may see."""

    FADED = "faded", _("It has faded")
    SCENE = "scene", _("It belongs to another scene")
    OVERRULED = "overruled", _("Another memory overrules it here")
    ROOM = "room", _("There was no room left")
    CONDITION = "condition", _("The rule is for other requests")
    OUTRANKED = "outranked", _("Others fit the request better, or say the same")


@dataclass(frozen=True)
class Omission:
    memory: OpenMemory
    cause: Cause | WhyWithheld


def omissions(situation: Situation, block: Block) -> list[Omission]:
    situation.access.require_person()
    index, request = situation.index, situation.request
    given = {each.memory.id for each in block.memories}
    firing = fired(index, request, intent=situation.intent, turn=lambda: situation.turn)

    def cause_of(memory: OpenMemory) -> Cause | WhyWithheld:
        if not may_see(situation.access, index, memory):
            return why_withheld(situation.access, memory)
        holds = {
            Cause.FADED: not memory.is_active,
            Cause.SCENE: not situation.is_in_scene(memory),
            Cause.OVERRULED: any(each.id == memory.id for each in block.overruled),
            Cause.ROOM: memory in block.over_budget,
            Cause.CONDITION: memory.content.rule is not None and memory not in firing,
        }
        return next((cause for cause in holds if holds[cause]), Cause.OUTRANKED)

    found = relevant(index, situation.requests)
    closest = [*found.vital, *found.others[:MOST]]
    bearing = dict.fromkeys([*index.group(PINNED), *closest, *index.group(ANSWERS), *index.group(RULES)])
    return [Omission(memory, cause_of(memory)) for memory in [each for each in bearing if each.id not in given][:MOST]]
