"""Which agents may be told of a memory, which were, and who has looked lately."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Max

from profiles.access.agents import TRY_IT
from profiles.access.grants import agents_of
from profiles.access.reach import Access, on_try_it
from profiles.index.cache import index_of
from profiles.index.opened import OpenMemory
from profiles.memory.privacy.consent import may_see
from profiles.models import Agent, Disclosure


@dataclass(frozen=True)
class Audience:
    told: list[Agent]
    not_told: list[Agent]


@dataclass(frozen=True)
class Use:
    at: datetime
    agent: Agent | None
    """None for an admin."""
    route: str
    scene: str | None
    intent: str | None


@dataclass(frozen=True)
class Looker:
    name: str | None
    """None for an admin."""
    times: int
    last_at: datetime


def agents_in_reach(access: Access) -> list[Agent]:
    return list(agents_of(access).filter(is_active=True).exclude(id=TRY_IT))


def audience_of(access: Access, memory: OpenMemory) -> Audience:
    index, agents = index_of(access.profile), agents_in_reach(access)
    told = [agent for agent in agents if memory.is_active and may_see(on_try_it(access, agent), index, memory)]
    return Audience(told, [agent for agent in agents if agent not in told])


def uses_of(access: Access, memory: OpenMemory, *, limit: int) -> tuple[list[Use], int]:
    """The latest, and how many there are in all."""
    access.require_person()
    # As text, because SQLite cannot look inside a JSON list.
    rows = Disclosure.objects.filter(profile=access.profile, served__icontains=str(memory.id))
    newest_first = rows.select_related("agent").order_by("-at")
    latest = [(row, row.open_or_report(access.profile) or {}) for row in newest_first[:limit]]
    uses = [Use(row.at, row.agent, row.route, about.get("scene"), about.get("intent")) for row, about in latest]
    return uses, rows.count()


def lookers_of(access: Access, *, since: datetime) -> list[Looker]:
    """The latest first."""
    access.require_person()
    rows = Disclosure.objects.filter(profile=access.profile, at__gte=since).exclude(route__in=Disclosure.NOT_READS)
    looks = rows.values("agent_id", "agent__name").annotate(times=Count("id"), last_at=Max("at")).order_by("-last_at")
    return [Looker(*look) for look in looks.values_list("agent__name", "times", "last_at")]
