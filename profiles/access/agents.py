"""Make agents, and know them by their tokens."""

from uuid import UUID

from django.utils.translation import gettext as _

from profiles.access.allowances import count_call
from profiles.access.retractions import save_agent
from profiles.errors import Invalid
from profiles.models import Agent
from profiles.models.matching import one_matching
from profiles.vault.tokens import new_token, token_hash

TRY_IT = UUID(int=1)
TOKEN_PREFIX = "psk_"


def add_agent(*, name: str, portal: bool = False) -> tuple[Agent, str]:
    """The agent and its token, which is not kept."""
    name = name.strip()
    if not (0 < len(name) <= 100 and name.isprintable()):
        raise Invalid("name", _("An agent's name is 1 to 100 printable characters."))
    token = new_token(TOKEN_PREFIX)
    return Agent.objects.create(name=name, is_portal=portal, token_hash=token_hash(token)), token


def agent_with_token(token: str) -> Agent | None:
    """Counts the call against the agent's allowance."""
    if agent := one_matching(Agent, token_hash=token_hash(token), is_active=True, is_suspended=False):
        count_call(agent)
    return agent


def try_it_agent() -> Agent:
    return Agent.objects.get_or_create(id=TRY_IT, defaults={"name": "Try it"})[0]


def rotate_token(agent: Agent) -> str:
    """The old token stops working. The agent stays the same, with all that it heard and is allowed."""
    token = new_token(TOKEN_PREFIX)
    agent.token_hash = token_hash(token)
    save_agent(agent, "token_hash")
    return token
