"""The agents that can reach a person, and what the person allows each."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.utils.translation import gettext as _

from profiles.access.reach import Access
from profiles.access.retractions import record_choices
from profiles.errors import Missing
from profiles.language.secrets import without_secrets
from profiles.models import Agent, Disclosure, Evidence, Job, Profile
from profiles.models.details import Grant


def agents_of(access: Access) -> QuerySet[Agent]:
    """Each with `looked_at`. One that has yet to call is listed too, so that it can be limited beforehand."""
    access.require_person()
    rows = {"profile": access.profile, "agent": OuterRef("id")}
    logged = Disclosure.objects.filter(**rows)
    known = Q(owner=access.profile) | Q(Exists(logged)) | Q(Exists(Evidence.objects.filter(**rows)))
    if access.profile.lookup:
        known |= Q(owner=None, is_active=True, token_hash__isnull=False)
    latest = Subquery(logged.exclude(route__in=Disclosure.NOT_READS).order_by("-at").values("at")[:1])
    return Agent.objects.annotate(looked_at=latest).filter(known).order_by("-is_active", "name", "created_at")


def agent_of(access: Access, agent_id: UUID) -> Agent:
    if not (agent := agents_of(access).filter(id=agent_id).first()):
        raise Missing(_("There is no such agent."))
    return agent


def set_grant(access: Access, agent_id: UUID, grant: Grant) -> None:
    change_grants(access, {agent_id: lambda _held: replace(grant, default_scene=without_secrets(grant.default_scene))})


def change_grants(access: Access, changes: Mapping[UUID, Callable[[Grant], Grant]]) -> None:
    """Each is applied to the grant as it stands under the lock, so that no change made elsewhere is lost."""
    agents = [agent_of(access, agent_id) for agent_id in changes]
    with access.for_writing().locked() as profile:
        held = profile.details.grants
        changed = {str(agent.id): changes[agent.id](held.get(str(agent.id), Grant())) for agent in agents}
        profile.seal(replace(profile.details, grants=held | changed))
        profile.save(update_fields=["sealed"])
        record_choices(profile)
        for agent in agents:
            if not changed[str(agent.id)].may_write:
                cancel_jobs(profile, agent)


def set_revoked(access: Access, agent_id: UUID, *, revoked: bool) -> None:
    """Its grant is kept, for if it is let back in."""
    agent = agent_of(access, agent_id)
    with access.locked(even_erased=True) as profile:
        profile.revoked = [each for each in profile.revoked if each != str(agent.id)]
        if revoked:
            profile.revoked.append(str(agent.id))
            cancel_jobs(profile, agent)
        profile.save(update_fields=["revoked"])
        record_choices(profile)


def cancel_jobs(profile: Profile, agent: Agent) -> None:
    """What it sent, and has not been learnt yet, never will be."""
    Job.objects.filter(profile=profile, agent=agent, due_at__isnull=False).delete()
