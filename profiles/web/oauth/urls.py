"""Only the code flow. With no OpenID Connect and opaque tokens, there is no signing key."""

from django.urls import path

from profiles.access.connections import RESOURCE_METADATA_PATH
from profiles.web.oauth import consent, endpoints

urlpatterns = [
    path(RESOURCE_METADATA_PATH.removeprefix("/"), endpoints.resource_metadata, name="oauth-resource"),
    path(".well-known/oauth-authorization-server", endpoints.server_metadata, name="oauth-server"),
    path("oauth/authorize", consent.authorize, name="oauth-authorize"),
    path("oauth/register", endpoints.register, name="oauth-register"),
    path("oauth/token", endpoints.token, name="oauth-token"),
    path("oauth/revoke", endpoints.revoke, name="oauth-revoke"),
]
