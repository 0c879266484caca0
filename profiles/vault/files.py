"""Private files that appear whole or not at all, and outlast a power cut."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path


def read_or_create(path: Path, content: str) -> str:
    """A new file has mode 0600, and never takes the place of one that exists."""
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=path.parent, encoding="utf-8") as draft:
            draft.write(content + "\n")
            draft.flush()
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                path.hardlink_to(draft.name)
        sync(path.parent)
    return path.read_text(encoding="utf-8-sig").strip()


def rewrite(path: Path, content: str) -> None:
    """The caller holds a lock. The draft has one name, so that a kill leaves no copy of a key lying about for good."""
    draft = path.with_suffix(".draft")
    draft.touch(0o600)
    draft.write_text(content + "\n", encoding="utf-8")
    put_in_place(draft, path)


def put_in_place(draft: Path, path: Path) -> None:
    draft.chmod(0o600)
    sync(draft)
    draft.replace(path)
    sync(path.parent)


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
