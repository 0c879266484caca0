"""Ownership. Every operation takes an `Access`, and only this module makes one."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from django.db import transaction
from django.utils.translation import gettext as _

from profiles.access.agents import try_it_agent
from profiles.errors import Conflict, Forbidden, Invalid, Missing
from profiles.models import Actor, Agent, Installation, Job, Profile, Scope, User
from profiles.models.details import Details, Grant
from profiles.models.matching import one_matching

LONGEST_ID = 255
DEFAULT_GRANT = Grant()


@dataclass(frozen=True)
class Access:
    """One caller's way to one profile, which may not exist yet."""

    profile: Profile
    actor: Actor
    agent: Agent | None = None
    """Whose view of the memories applies. On "Try it" the person acts, and looks through an agent's eyes."""
    operator_id: str = ""
    is_joining: bool = False

    @property
    def by_person(self) -> bool:
        return self.actor == Actor.PERSON

    @property
    def grant(self) -> Grant:
        """What the person allows this agent."""
        return (self.agent and self.profile.details.grants.get(str(self.agent.id))) or DEFAULT_GRANT

    @property
    def is_revoked(self) -> bool:
        return self.agent is not None and str(self.agent.id) in self.profile.revoked

    def may(self, scope: Scope) -> bool:
        if self.agent is None:
            return True
        is_granted = self.grant.may_write if scope in (Scope.WRITE, Scope.DELETE) else self.grant.may_read
        return is_granted and not self.is_revoked and (self.agent.owner_id is None or scope in self.agent.scopes)

    def require(self, scope: Scope) -> None:
        if not self.may(scope):
            raise Forbidden(_("The person has not given this agent the “%(scope)s” right.") % {"scope": scope.value})

    def require_person(self) -> None:
        if not self.by_person:
            raise Forbidden(_("Only the person can do this."))

    def require_portal(self) -> None:
        if self.actor == Actor.AGENT and not (self.agent and self.agent.is_portal):
            raise Forbidden(_("Only an agent made with --portal may do this."))

    def enrolled(self) -> "Access":
        """The first write creates the profile."""
        if not self.profile._state.adding:
            return self
        self.profile.begin(Details(operator_id=self.operator_id))
        Profile.objects.bulk_create([self.profile], ignore_conflicts=True)
        return replace(self, profile=Profile.objects.get(lookup=self.profile.lookup, user=self.profile.user))

    @contextmanager
    def locked(self, *, even_erased: bool = False) -> Iterator[Profile]:
        """A transaction that holds the profile's row, so that writes to one person happen one at a time."""
        with transaction.atomic(durable=True):
            profile = Profile.objects.select_for_update().get(id=self.profile.id)
            if not even_erased and (profile.erased_at or profile.generation != self.profile.generation):
                raise erased()
            if not even_erased and profile.joining:
                raise Conflict(_("This guest is being joined to another person, so nothing more is kept under its id."))
            # A restore makes those who came after its backup from the ledger, which has only a hash of their id.
            if not even_erased and self.operator_id and not profile.details.operator_id:
                profile.seal(replace(profile.details, operator_id=self.operator_id))
                profile.save(update_fields=["sealed"])
            yield profile

    def for_writing(self, scope: Scope = Scope.WRITE) -> "Access":
        self.require(scope)
        if self.profile.erased_at:
            raise erased()
        return self.enrolled()


def erased() -> Conflict:
    return Conflict(_("This person's memory was erased. Nothing is kept under this id until it is enrolled again."))


def as_agent(agent: Agent, user: str, *, as_portal: bool = False) -> Access:
    """A revoked agent is refused, but as a portal it can still let the person in, or erase them at their request."""
    if agent.owner:
        if user != "me":
            raise Missing(_("A personal token reaches only “me”."))
        access = Access(agent.owner, Actor.AGENT, agent)
    elif user == "me":
        raise Forbidden(_("“me” is for personal tokens. An operator's agent uses the operator's id for the person."))
    elif not user or "/" in user:  # no route could reach them, even to erase them
        raise Invalid("user", _("Must be the operator's id for a person, with no /."))
    else:
        access = Access(profile_of(user), Actor.AGENT, agent, user)
    if access.is_revoked and not as_portal:
        raise Forbidden(_("The person has revoked this agent."))
    return access


def as_system(profile: Profile) -> Access:
    """For scheduled work and for an admin, who must be shown no text without a logged reveal."""
    return Access(profile, Actor.SYSTEM)


def as_person(user: User) -> Access:
    return Access(Profile.objects.filter(user=user).first() or Profile(user=user), Actor.PERSON).enrolled()


def afresh(access: Access) -> Access:
    """With the profile as it stands after a write."""
    return replace(access, profile=Profile.objects.get(id=access.profile.id))


def on_try_it(person: Access, agent: Agent | None = None) -> Access:
    return replace(person, agent=agent or try_it_agent())


def as_hearer(person: Access, agent: Agent | None) -> Access:
    """For reading again what the person once said to this agent."""
    return Access(person.profile, Actor.AGENT if agent else Actor.SYSTEM, agent)


def for_joining(profile: Profile) -> Access:
    """A join moves all that the person could export, and shows none of it to the portal that asked."""
    return Access(profile, Actor.PERSON, is_joining=True)


def for_job(job: Job) -> Access:
    """A job has the rights of the agent that asked for it."""
    return Access(job.profile, Actor.AGENT if job.agent else Actor.SYSTEM, job.agent)


def profile_of(operator_id: str) -> Profile:
    if len(operator_id) > LONGEST_ID:
        raise Invalid("user", _("A person's id is at most %(limit)d characters.") % {"limit": LONGEST_ID})
    lookup = Installation.key().digest("person", operator_id)
    return one_matching(Profile, lookup=lookup) or Profile(lookup=lookup)
