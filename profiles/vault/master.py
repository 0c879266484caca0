"""The master keys, which wrap every other key and are never in the database."""

import base64
import re
import secrets
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from uuid import UUID

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from profiles.vault.files import read_or_create
from profiles.vault.sealing import BrokenSeal, Key

ENTRY = re.compile(r"(?P<name>[\w-]{1,40}):(?P<secret>[A-Za-z0-9_+/-]{43})=?", re.ASCII)


@dataclass(frozen=True)
class WrappedKey:
    master: str
    sealed: bytes


def wrap(key: Key, *, owner: UUID) -> WrappedKey:
    name, master = next(iter(_masters().items()))
    return WrappedKey(name, master.seal(key.secret, owner=owner, label="key", row=owner))


def unwrap(wrapped: WrappedKey, *, owner: UUID) -> Key:
    if not (master := _masters().get(wrapped.master)):
        raise BrokenSeal(f"there is no master key called {wrapped.master}")
    return Key(master.open(wrapped.sealed, owner=owner, label="key", row=owner))


def create_if_absent() -> None:
    if not settings.PREFSITE_MASTER_KEY:
        read_or_create(_file(), f"{secrets.token_hex(4)}:{base64.urlsafe_b64encode(Key.generate().secret).decode()}")


def whereabouts() -> str:
    return "PREFSITE_MASTER_KEY" if settings.PREFSITE_MASTER_KEY else str(_file())


def _file() -> Path:
    return Path(settings.PREFSITE_KEYS) / "master.key"


@cache
def _masters() -> dict[str, Key]:
    """By name. The first wraps; the rest only unwrap."""
    if not (settings.PREFSITE_MASTER_KEY or _file().exists()):
        raise ImproperlyConfigured(
            f"The master key is missing, and the database cannot be read without it. Put it back at {_file()}, "
            "or set PREFSITE_MASTER_KEY. No new key was made."
        )
    text = settings.PREFSITE_MASTER_KEY or _file().read_text(encoding="utf-8-sig", errors="replace")
    entries = [ENTRY.fullmatch(entry) for entry in text.replace(",", " ").split()]
    if not entries or not all(entries):
        raise ImproperlyConfigured(f"The master key in {whereabouts()} must be a name, a colon and 32 bytes in base64.")
    return {entry["name"]: Key(base64.urlsafe_b64decode(entry["secret"] + "=")) for entry in entries if entry}
