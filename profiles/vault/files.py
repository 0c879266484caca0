"""Key files."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path


def read_or_create(path: Path, content: str) -> str:
    """A new file has mode 0600, appears whole or not at all, and never takes the place of one that exists."""
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=path.parent, encoding="utf-8") as draft:
            draft.write(content + "\n")
            draft.flush()
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                path.hardlink_to(draft.name)
        folder = os.open(path.parent, os.O_RDONLY)
        os.fsync(folder)
        os.close(folder)
    return path.read_text(encoding="utf-8-sig").strip()
