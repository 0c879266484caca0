"""Find people other than by the operator's id: all of them, or the one whose memory an agent names."""

from collections.abc import Iterator
from contextlib import suppress
from uuid import UUID

from django.utils.translation import gettext as _

from profiles.access.reach import Access, as_agent
from profiles.errors import Forbidden, Missing
from profiles.models import Agent, Profile


def people_of(agent: Agent, *, after: UUID | None = None) -> Iterator[Profile]:
    """Those under the operator's ids who are not erased, in the order of their profiles' ids."""
    if not agent.is_portal:
        raise Forbidden(_("Only an agent made with --portal may do this."))
    profiles = Profile.objects.filter(lookup__isnull=False, erased_at=None).order_by("id")
    later = profiles.filter(id__gt=after) if after else profiles
    return (profile for profile in later.iterator() if profile.details.operator_id)  # a sandbox has none


def access_by_memory(agent: Agent, memory_id: UUID) -> Access:
    """For a call that names no person. A memory of someone whom the agent cannot reach is missing, like any other."""
    if agent.owner_id:
        return as_agent(agent, "me")
    holder = Profile.objects.filter(memory=memory_id).first()
    if holder and holder.details.operator_id:
        with suppress(Forbidden):
            return as_agent(agent, holder.details.operator_id)
    raise Missing(_("There is no such memory."))
