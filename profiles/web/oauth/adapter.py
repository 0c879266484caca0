"""This site's terms for allauth's authorization server."""

from typing import Any
from urllib.parse import urlsplit

from allauth.idp.oidc.adapter import DefaultOIDCAdapter
from allauth.idp.oidc.models import Client
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from profiles.access.connections import mcp_address, unclaimed_clients
from profiles.access.tokens import require_offered
from profiles.errors import Refusal
from profiles.web.oauth.addresses import destination_of, is_public

MOST_UNCLAIMED = 1000


class OAuthAdapter(DefaultOIDCAdapter):
    def generate_client_secret(self) -> Any:
        """None, which Django stores as an unusable password. Anyone may register, so a secret would prove nothing."""

    def validate_client_registration(self, *, client: Client, **others: Any) -> None:
        try:
            require_offered()
            for address in client.get_redirect_uris():
                destination_of(address)
        except Refusal as refusal:
            raise ValidationError(refusal.message) from None
        client.data = None  # allauth's copy of the request, which is unchecked and which nothing here reads
        # The oldest make room, since a full table that refused would let a stranger shut every new app out.
        oldest = unclaimed_clients().order_by("-created_at")[MOST_UNCLAIMED - 1 :]
        Client.objects.filter(id__in=oldest.values("id")).delete()

    def validate_resource_uris(self, *, uris: list[str], **others: Any) -> None:
        if set(uris) - {address := mcp_address(self.request)}:
            raise ValidationError(_("The only resource here is %(address)s.") % {"address": address})

    def is_cimd_url_allowed(self, url: str) -> bool:
        """A client's metadata is fetched only for the consent page, so only for someone who is signed in.

        The fetch looks the name up again. If that gave a private address, the server there would have no certificate
        for the name, so no request would be sent. allauth follows no redirect.
        """
        return self.request.resolver_match.url_name == "oauth-authorize" and is_public(urlsplit(url))
