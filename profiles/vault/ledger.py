"""The files in PREFSITE_LEDGER: a line of JSON an entry, a file a month, only ever added to."""

import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils import timezone
from filelock import FileLock

from profiles.vault.files import read_or_create, sync

Entry = dict[str, Any]


def lock() -> FileLock:
    return FileLock(_folder() / "append.lock", timeout=60)


def append(entries: Sequence[Entry]) -> None:
    """The caller holds the lock."""
    # Never to an earlier file than the last, whatever this host's clock says.
    path = max([_folder() / f"{timezone.now():%Y-%m}.jsonl", *_files()])
    if not path.exists():
        path.touch(0o600)
        sync(path.parent)
    with path.open("a+b") as file:
        file.seek(max(file.tell() - 1, 0))
        if file.read() not in (b"", b"\n"):  # a line that a crash tore must not take the next one with it
            file.write(b"\n")
        file.writelines(json.dumps(entry, separators=(",", ":")).encode() + b"\n" for entry in entries)
        file.flush()
        os.fsync(file.fileno())


def read() -> Iterator[Entry | None]:
    """Oldest first, with None for a line that cannot be read."""
    for path in _files():
        with path.open("rb") as file:
            yield from map(_entry, file)


def keep_key(name: str, generation: int, sealed: bytes | None) -> None:
    """In a file of its own, so that None can destroy it. The caller holds the lock."""
    path = _folder() / "keys" / f"{name}.{generation}"
    path.parent.mkdir(0o700, exist_ok=True)
    if sealed and path.exists():
        return
    for earlier in path.parent.glob(f"{name}.*"):
        earlier.unlink()
    if sealed:
        read_or_create(path, sealed.hex())


def kept_key(name: str) -> bytes | None:
    return next((bytes.fromhex(path.read_text("ascii")) for path in (_folder() / "keys").glob(f"{name}.*")), None)


def _entry(line: bytes) -> Entry | None:
    try:
        entry = json.loads(line)
    except ValueError:
        return None
    return entry if isinstance(entry, dict) and "kind" in entry else None


def _files() -> list[Path]:
    return sorted(_folder().glob("[0-9][0-9][0-9][0-9]-[0-9][0-9].jsonl"))


def _folder() -> Path:
    return Path(settings.PREFSITE_LEDGER)
