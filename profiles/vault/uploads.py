"""Files that wait on disk, sealed as a stream under their profile's key. Erasing the profile makes them noise."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from uuid import UUID

from cryptography.cobblestone import Cobblestone256Decryptor, Cobblestone256Encryptor
from cryptography.exceptions import InvalidTag
from django.conf import settings

from profiles.vault.sealing import BrokenSeal, Key

CHUNK = 2**16


@dataclass(frozen=True)
class SealedFile:
    key: Key
    owner: UUID
    id: UUID

    @property
    def path(self) -> Path:
        return _folder() / f"{self.owner}.{self.id}"

    @property
    def context(self) -> bytes:
        """Cobblestone derives a key of its own from this, so the file opens only under its own name."""
        return b"upload" + self.owner.bytes + self.id.bytes

    def chunks(self) -> Iterator[bytes]:
        decryptor = Cobblestone256Decryptor(self.key.secret, self.context)
        try:
            with self.path.open("rb") as file:
                while sealed := file.read(CHUNK):
                    yield decryptor.update(sealed)
            yield decryptor.finalize()
        except (InvalidTag, FileNotFoundError):
            raise BrokenSeal(f"upload {self.id} does not open") from None

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)


class Sealer:
    """Writes a sealed file, which opens only once it is finished."""

    def __init__(self, file: SealedFile) -> None:
        self._encryptor = Cobblestone256Encryptor(file.key.secret, file.context)
        self._path = file.path
        _folder().mkdir(mode=0o700, exist_ok=True)

    def write(self, chunk: bytes) -> None:
        self._append(self._encryptor.update(chunk))

    def finish(self) -> None:
        self._append(self._encryptor.finalize())
        with self._path.open("ab") as file:
            os.fsync(file.fileno())

    def _append(self, sealed: bytes) -> None:
        # Opened each time, since nobody tells an upload handler that its client has gone.
        try:
            with self._path.open("ab") as file:
                file.write(sealed)
        except OSError:
            self._path.unlink(missing_ok=True)  # if it has filled the disk, no job can start and remove it
            raise


def stored_files() -> dict[UUID, Path]:
    return {UUID(path.suffix[1:]): path for path in _folder().glob("*-*.*-*")}


def remove_files_of(owner: UUID) -> None:
    for path in _folder().glob(f"{owner}.*"):
        path.unlink(missing_ok=True)


def _folder() -> Path:
    return Path(settings.PREFSITE_HOME) / "uploads"
