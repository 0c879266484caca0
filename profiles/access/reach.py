"""Ownership. Every operation takes an `Access`, and only this module makes one."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from django.db import transaction
from django.utils.translation import gettext as _

from profiles.access.agents import try_it_agent
from profiles.errors import Conflict, Forbidden, Invalid
from profiles.models import Actor, Agent, Installation, Job, Profile, User
from profiles.models.people import Details

LONGEST_ID = 255


@dataclass(frozen=True)
class Access:
    """One caller's way to one profile, which may not exist yet."""

    profile: Profile
    actor: Actor
    agent: Agent | None = None
    """Whose view of the memories applies. On "Try it" the person acts, and looks through an agent's eyes."""
    operator_id: str = ""

    @property
    def by_person(self) -> bool:
        return self.actor == Actor.PERSON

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
            yield profile

    def for_writing(self) -> "Access":
        if self.profile.erased_at:
            raise erased()
        return self.enrolled()


def erased() -> Conflict:
    return Conflict(_("This person's memory was erased. Nothing is kept under this id until it is enrolled again."))


def as_agent(agent: Agent, operator_id: str) -> Access:
    if operator_id == "me":
        raise Forbidden(_("“me” is for personal tokens. An operator's agent uses the operator's id for the person."))
    return Access(_profile_of(operator_id), Actor.AGENT, agent, operator_id)


def as_person(user: User) -> Access:
    return Access(Profile.objects.filter(user=user).first() or Profile(user=user), Actor.PERSON).enrolled()


def on_try_it(person: Access) -> Access:
    return replace(person, agent=try_it_agent())


def for_job(job: Job) -> Access:
    """A job has the rights of the agent that asked for it."""
    return Access(job.profile, Actor.AGENT if job.agent else Actor.SYSTEM, job.agent)


def _profile_of(operator_id: str) -> Profile:
    if len(operator_id) > LONGEST_ID:
        raise Invalid("user", _("A person's id is at most %(limit)d characters.") % {"limit": LONGEST_ID})
    lookup = Installation.key().digest("person", operator_id)
    return Profile.objects.filter(lookup=lookup).first() or Profile(lookup=lookup)
