"""Seal a search into an address. Back and reload then keep it, and no history or proxy's log can read it."""

import json
from typing import Any
from uuid import UUID

from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from profiles.vault.sealing import BrokenSeal, Key

NOWHERE = UUID(int=0)


def seal_for_address(key: Key, fields: dict[str, Any]) -> str:
    packed = json.dumps(fields, ensure_ascii=False).encode()
    return urlsafe_base64_encode(key.seal(packed, owner=NOWHERE, label="address", row=NOWHERE))


def open_from_address(key: Key, token: str) -> dict[str, Any]:
    """Nothing, if it is damaged or another person's."""
    try:
        return dict(json.loads(key.open(urlsafe_base64_decode(token), owner=NOWHERE, label="address", row=NOWHERE)))
    except (BrokenSeal, ValueError):
        return {}
