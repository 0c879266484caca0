"""The master keys, which wrap every other key and are never in the database."""

import base64
import os
import re
import secrets
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from uuid import UUID

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

from profiles.vault.files import read_or_create, rewrite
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


def names() -> list[str]:
    """The first wraps; the rest only unwrap."""
    return list(_masters())


def is_given() -> bool:
    """Whether the operator keeps the keys, and so is the only one to change them."""
    return bool(settings.PREFSITE_MASTER_KEY)


def is_fixed_at_start() -> bool:
    return _file() is None


def whereabouts() -> str:
    return str(_file() or "PREFSITE_MASTER_KEY")


def new_entry() -> str:
    return _entry(secrets.token_hex(4), Key.generate())


def create_if_absent() -> None:
    if not is_given():
        read_or_create(_own_file(), new_entry())


def add() -> None:
    with FileLock(_own_file().with_suffix(".lock")):
        rewrite(_own_file(), "\n".join([new_entry(), *(_entry(*each) for each in _masters().items())]))


def remove(name: str) -> None:
    with FileLock(_own_file().with_suffix(".lock")):
        rewrite(_own_file(), "\n".join(_entry(other, key) for other, key in _masters().items() if other != name))


def _entry(name: str, key: Key) -> str:
    return f"{name}:{base64.urlsafe_b64encode(key.secret).decode()}"


def _own_file() -> Path:
    return Path(settings.PREFSITE_KEYS) / "master.key"


def _file() -> Path | None:
    if not is_given():
        return _own_file()
    return Path(named) if (named := os.environ.get("PREFSITE_MASTER_KEY_FILE")) else None


def _masters() -> dict[str, Key]:
    """A file is read on every use, so that a running server knows a new key before any row is wrapped by it."""
    if not (file := _file()):
        return _parsed(settings.PREFSITE_MASTER_KEY)
    try:
        return _parsed(file.read_bytes().decode("utf-8-sig", errors="replace"))
    except FileNotFoundError:
        raise ImproperlyConfigured(
            f"The master key is missing, and the database cannot be read without it. Put it back at {file}, "
            "or set PREFSITE_MASTER_KEY. No new key was made."
        ) from None


@lru_cache(maxsize=1)
def _parsed(text: str) -> dict[str, Key]:
    entries = [ENTRY.fullmatch(entry) for entry in text.replace(",", " ").split()]
    if not entries or not all(entries):
        raise ImproperlyConfigured(f"The master key in {whereabouts()} must be a name, a colon and 32 bytes in base64.")
    keys = {entry["name"]: Key(base64.urlsafe_b64decode(entry["secret"] + "=")) for entry in entries if entry}
    if len(keys) < len(entries):
        raise ImproperlyConfigured(f"Two master keys in {whereabouts()} have one name. Give the new one another.")
    return keys
