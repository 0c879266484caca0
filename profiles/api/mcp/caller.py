from dataclasses import dataclass

from django.utils.translation import gettext as _

from profiles.access.reach import Access, as_agent
from profiles.errors import Forbidden
from profiles.models import Agent


@dataclass(frozen=True)
class Caller:
    """An agent on one connection."""

    agent: Agent
    bound_to: str | None
    """The operator's id for the one person that the connection's address names."""

    @property
    def has_one_person(self) -> bool:
        """If so, its model is not asked to name them, and knows them as “me”."""
        return bool(self.bound_to or self.agent.owner_id)

    def reach(self, user: str) -> Access:
        if self.bound_to and user not in ("me", self.bound_to):
            raise Forbidden(_("This connection is bound to one person. Leave out `user`."))
        return as_agent(self.agent, self.bound_to or user)
