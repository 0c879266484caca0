"""Who an OpenID Connect sign-in is. allauth goes by the subject, which is unique only within one issuer."""

import hashlib
from typing import Any

from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider


class Provider(OpenIDConnectProvider):
    def extract_uid(self, data: dict[str, Any]) -> str:
        """A hash, since the two together may not fit the column. It is part of the stored format."""
        issuer = data.get("id_token", {}).get("iss") or self.server_url
        issuer = issuer.partition("/.well-known/")[0].rstrip("/")
        return hashlib.sha256(f"{issuer}\0{super().extract_uid(data)}".encode()).hexdigest()

    def extract_extra_data(self, data: dict[str, Any]) -> dict[str, Any]:
        """None of the provider's claims is needed again."""
        return {}
