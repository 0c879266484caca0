"""A backup's file: a ZIP of a manifest and an SQLite database, whichever database it was made from."""

import json
import shutil
import zlib
from dataclasses import asdict, dataclass
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.core.management import CommandError

MANIFEST, DATABASE = "manifest.json", "database.sqlite3"
FORMAT = 1


@dataclass(frozen=True)
class Manifest:
    id: str
    """Also in the ledger, where it marks the place from which a restore replays."""
    made_at: str
    master_keys: list[str]
    """By name."""
    format: int = FORMAT


def pack(manifest: Manifest, database: Path, path: Path) -> None:
    """Not compressed, since ciphertext does not shrink."""
    with ZipFile(path, "w") as archive:
        archive.writestr(MANIFEST, json.dumps(asdict(manifest), indent=2))
        archive.write(database, DATABASE)


def unpack(path: Path, database: Path) -> Manifest:
    """Each part is checked against its CRC as it is read."""
    try:
        with ZipFile(path) as archive:
            described = json.loads(archive.read(MANIFEST))
            if described["format"] > FORMAT:
                raise too_new()
            with archive.open(DATABASE) as packed, database.open("wb") as file:
                shutil.copyfileobj(packed, file)
        return Manifest(**described)
    except (BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, TypeError, ValueError) as error:
        raise CommandError(f"{path} is damaged, or is no backup of Prefsite: {error}") from error


def too_new() -> CommandError:
    return CommandError("This backup was made by a later release of Prefsite. Upgrade first.")
