from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext as _
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from profiles.access.agents import agent_with_token
from profiles.models import Agent


class AgentAuthentication(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[AnonymousUser, Agent]:
        if not (agent := agent_with_token(key)):
            raise AuthenticationFailed(_("This token is unknown, or has been revoked."))
        return AnonymousUser(), agent


class IsAgent(BasePermission):
    def has_permission(self, request: Request, view: Any) -> bool:
        return isinstance(request.auth, Agent)
