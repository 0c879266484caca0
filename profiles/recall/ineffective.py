"""The memories that are switched on and still have no effect."""

from uuid import UUID

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from profiles.access.reach import Access, on_try_it
from profiles.index.cache import index_of
from profiles.index.opened import OpenMemory, Sharing
from profiles.memory.privacy.audience import agents_in_reach
from profiles.memory.privacy.consent import may_see
from profiles.recall.arbitration import arbitrate


class Idle(TextChoices):
    OVERRULED = "overruled", _("Overruled")
    UNTOLD = "untold", _("Told to no assistant")


def idle_among(access: Access, memories: list[OpenMemory]) -> dict[UUID, Idle]:
    index, views = index_of(access.profile), [on_try_it(access, agent) for agent in agents_in_reach(access)]
    idle = {
        memory.id: Idle.UNTOLD
        for memory in memories
        if memory.is_active
        and (
            memory.content.sharing == Sharing.NONE
            or (views and not any(may_see(view, index, memory) for view in views))
        )
    }
    # A rule with a condition wins only some of the time.
    always = [
        each
        for each in index.all()
        if each.is_active and (each.content.setting or (each.content.rule and not each.content.rule.is_conditional))
    ]
    for scenes in {memory.content.scenes for memory in memories if memory.content.setting}:
        _winners, losers = arbitrate(
            [each for each in always if not each.content.scenes or frozenset() < scenes <= each.content.scenes]
        )
        here = {memory.id for memory in memories if memory.content.scenes == scenes}
        idle |= {loser.id: Idle.OVERRULED for loser in losers if loser.id in here}
    return idle
