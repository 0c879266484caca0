"""A person's own tokens, for their own tools."""

from collections.abc import Collection
from dataclasses import replace
from uuid import UUID

from allauth.idp.oidc.models import Token
from django.conf import settings
from django.utils.translation import gettext as _

from profiles.access.agents import add_agent, rotate_token
from profiles.access.grants import cancel_jobs
from profiles.access.reach import Access
from profiles.access.retractions import save_agent
from profiles.errors import Forbidden, Invalid, Missing
from profiles.language.secrets import without_secrets
from profiles.models import Agent, Profile, Scope, User
from profiles.models.details import Grant

DEFAULT_SCOPES = (Scope.READ, Scope.WRITE)
MOST_TOKENS = 50


def make_personal_token(
    access: Access, *, name: str, scopes: Collection[Scope] = DEFAULT_SCOPES, default_scene: str = ""
) -> tuple[Agent, str]:
    """The agent and its token, which is not kept."""
    access.require_person()
    require_offered()
    with access.for_writing().locked() as profile:
        require_room(profile)
        agent, token = add_agent(name=without_secrets(name), owner=profile, scopes=listed(scopes))
        grant = Grant(default_scene=without_secrets(default_scene))
        profile.seal(replace(profile.details, grants=profile.details.grants | {str(agent.id): grant}))
        profile.save(update_fields=["sealed"])
    return agent, token


def set_scopes(access: Access, agent_id: UUID, scopes: Collection[Scope]) -> None:
    agent = _own(access, agent_id)
    agent.scopes = listed(scopes)
    save_agent(agent, "scopes")


def rotate_personal_token(access: Access, agent_id: UUID) -> str:
    require_offered()
    if (agent := _own(access, agent_id)).client_id:
        raise Forbidden(_("This app has no token to replace. Revoke it, and connect it again."))
    return rotate_token(agent)


def revoke_personal_token(access: Access, agent_id: UUID) -> None:
    """For good. The agent stays, since evidence and the access log name it."""
    agent = _own(access, agent_id)
    agent.is_active, agent.token_hash = False, None
    save_agent(agent, "is_active", "token_hash")
    cancel_jobs(access.profile, agent)
    Token.objects.filter(user__profile=access.profile, client_id=agent.client_id).delete()


def suspend_tokens(user: User) -> None:
    """Whoever had the old password may have made one. A connected app's tokens end with the password by themselves."""
    for agent in Agent.objects.filter(owner__user=user, is_active=True, client_id=""):
        agent.is_suspended = True
        save_agent(agent, "is_suspended")


def confirm_token(access: Access, agent_id: UUID) -> None:
    agent = _own(access, agent_id)
    agent.is_suspended = False
    save_agent(agent, "is_suspended")


def _own(access: Access, agent_id: UUID) -> Agent:
    access.require_person()
    if not (agent := access.profile.tokens.filter(id=agent_id, is_active=True).first()):
        raise Missing(_("There is no such token."))
    return agent


def listed(scopes: Collection[Scope]) -> list[str]:
    if not scopes:
        raise Invalid("scopes", _("Choose at least one thing that this token may do."))
    return [scope.value for scope in Scope if scope in scopes]


def require_room(profile: Profile) -> None:
    if profile.tokens.filter(is_active=True).count() >= MOST_TOKENS:
        raise Invalid("name", _("You have %(limit)d tokens already. Revoke one first.") % {"limit": MOST_TOKENS})


def require_offered() -> None:
    if not settings.PREFSITE_PERSONAL_TOKENS:
        raise Forbidden(_("This site does not offer personal tokens."))
