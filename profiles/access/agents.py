"""Make agents, and know them by their tokens."""

from collections.abc import Sequence
from uuid import UUID

from django.db import transaction
from django.db.models import F, OuterRef, Subquery
from django.utils.translation import gettext as _

from profiles.access.allowances import count_call
from profiles.access.retractions import save_agent
from profiles.errors import Invalid
from profiles.models import Agent, Memory, Profile
from profiles.models.matching import one_matching
from profiles.vault.tokens import new_token, token_hash

TRY_IT, TRY_IT_NAME = UUID(int=1), "Try it"
TOKEN_PREFIX = "psk_"


def add_agent(
    *, name: str, portal: bool = False, owner: Profile | None = None, scopes: Sequence[str] = ()
) -> tuple[Agent, str]:
    """The agent and its token, which is not kept."""
    token = new_token(TOKEN_PREFIX)
    agent = Agent(is_portal=portal, owner=owner, scopes=list(scopes), token_hash=token_hash(token))
    agent.name = free_name(agent, name)
    agent.save(force_insert=True)
    return agent, token


@transaction.atomic
def rename_agent(agent: Agent, name: str) -> None:
    """The memories that it taught get a new version, so that every process reads its name again."""
    agent.name = free_name(agent, name)
    agent.save(update_fields=["name"])
    Profile.objects.filter(evidence__agent=agent).update(version=F("version") + 1)
    version = Profile.objects.filter(id=OuterRef("profile")).values("version")
    Memory.objects.filter(evidence__agent=agent, successor=None).update(version=Subquery(version))


def free_name(agent: Agent, name: str) -> str:
    """People tell the operator's agents apart by name alone, so no two have the same."""
    name = name.strip()
    if not (0 < len(name) <= 100 and name.isprintable()):
        raise Invalid("name", _("An agent's name is 1 to 100 printable characters."))
    others = Agent.objects.filter(owner=None).exclude(id=agent.id).values_list("name", flat=True)
    if not agent.owner_id and name.casefold() in map(str.casefold, [TRY_IT_NAME, *others]):
        raise Invalid("name", _("Another agent has this name. Choose a new one, or rotate that agent's token."))
    return name


def agent_with_token(token: str) -> Agent | None:
    """Counts the call against the agent's allowance."""
    if agent := one_matching(Agent, token_hash=token_hash(token), is_active=True, is_suspended=False):
        count_call(agent)
    return agent


def try_it_agent() -> Agent:
    return Agent.objects.get_or_create(id=TRY_IT, defaults={"name": TRY_IT_NAME})[0]


def rotate_token(agent: Agent) -> str:
    """The old token stops working. The agent stays the same, with all that it heard and is allowed."""
    token = new_token(TOKEN_PREFIX)
    agent.token_hash = token_hash(token)
    save_agent(agent, "token_hash")
    return token
