"""The files in a ZIP that are worth reading, also in the ZIPs inside it. The others are never unpacked."""

import io
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from django.utils.translation import gettext as _

from profiles.transfer.faults import BrokenFile, at
from profiles.transfer.omissions import Omissions
from profiles.vault.uploads import CHUNK

LARGEST_ZIP = 10 * 2**30
MOST_FILES = 100_000
MOST_INNER_ZIPS = 50
DEEPEST = 2
LARGEST_DIRECTORY = 16 * 2**20
TAIL = 2**20
ENCRYPTED = 0x1
# What a file manager adds, and what the person once attached to a chat with ChatGPT.
IGNORED = re.compile(r"(?:^|/)(?:\.[^./]|__MACOSX/|file[-_][0-9A-Za-z]{20})")
CONVERSATIONS = re.compile(r"(?<!shared_)conversations(?:[-_]\d+)?\.json$", re.IGNORECASE)
MEMORIES = re.compile(r"(?:^|/)memories(?:-\d+|/[^/]+)?\.json$", re.IGNORECASE)
JSON = re.compile(r"\.jsonl?$", re.IGNORECASE)
TEXT = re.compile(r"\.(?:txt|md|csv|tsv)$", re.IGNORECASE)

Opener = Callable[[], Iterable[bytes]]
"""Gives a file's bytes from the start, each time that it is called."""


@dataclass(frozen=True)
class Member:
    name: str
    archive: ZipFile
    entry: ZipInfo

    def chunks(self) -> Iterator[bytes]:
        if self.entry.flag_bits & ENCRYPTED:
            raise BrokenFile(_("The ZIP has a password. Unpack it, and import the file inside."))
        # zipfile unpacks the other methods with no bound on memory, or not at all.
        if self.entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BrokenFile(_("The ZIP is packed in an unusual way. Unpack it, and import the file inside."))
        with _as_damage(), self.archive.open(self.entry) as file:
            yield from iter(partial(file.read, CHUNK), b"")


def wanted_in(opener: Opener, omissions: Omissions) -> list[Member]:
    """A chat export's conversations and memories. In any other ZIP, the JSON files, or else the text files."""
    members = _members(opener, omissions)

    def named(*patterns: re.Pattern[str]) -> list[Member]:
        return [each for each in members if any(pattern.search(each.name) for pattern in patterns)]

    return named(CONVERSATIONS, MEMORIES) if named(CONVERSATIONS) else named(JSON) or named(TEXT)


def _members(opener: Opener, omissions: Omissions) -> list[Member]:
    members = _listed(opener, within="")
    inner, room = _zips_among(members), LARGEST_ZIP
    for _level in range(DEEPEST):
        room -= sum(each.entry.file_size for each in inner)
        listed = len(members)
        for each in inner:
            if room < 0 or len(members) > MOST_FILES or len(_zips_among(members)) > MOST_INNER_ZIPS:
                raise _too_much()
            try:
                with at(each.name):
                    members += _listed(each.chunks, within=f"{each.name}/")
            except BrokenFile as fault:
                omissions.add_fault(fault)
        inner = _zips_among(members[listed:])
    for each in inner:
        omissions.add_fault(BrokenFile(_("This ZIP is inside too many others. Import it by itself."), each.name))
    return members


def _zips_among(members: list[Member]) -> list[Member]:
    return [each for each in members if each.name.lower().endswith(".zip")]


def _listed(opener: Opener, *, within: str) -> list[Member]:
    """In the order of their bytes, so that reading them never goes back."""
    with _as_damage():
        archive = ZipFile(_Seekable(opener))
    entries = sorted(archive.infolist(), key=lambda entry: entry.header_offset)
    members = (Member(within + entry.filename.replace("\\", "/"), archive, entry) for entry in entries)
    return [each for each in members if not IGNORED.search(each.name)]


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError):
        raise BrokenFile(_("The ZIP is damaged or cut short. Unpack it, and import the file inside.")) from None


def _too_much() -> BrokenFile:
    limits = {"files": MOST_FILES, "zips": MOST_INNER_ZIPS, "size": LARGEST_ZIP // 2**30}
    return BrokenFile(_("A ZIP holds at most %(files)d files, and %(zips)d other ZIPs of %(size)d GB in all.") % limits)


class _Seekable(io.RawIOBase):
    """A ZIP lists its files at its end, but a sealed upload opens only from its start. So going back starts again.

    The end is kept in memory, since zipfile goes back and forth there.
    """

    def __init__(self, opener: Opener) -> None:
        self._opener, self._tail = opener, bytearray()
        self._size = self._position = 0
        for chunk in opener():
            self._size += len(chunk)
            self._tail += chunk
            del self._tail[:-TAIL]
        self._rewind()

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        origin = {io.SEEK_SET: 0, io.SEEK_CUR: self._position, io.SEEK_END: self._size}[whence]
        self._position = max(origin + offset, 0)
        return self._position

    def read(self, size: int = -1) -> bytes:
        start = min(self._position, self._size)
        end = self._position = self._size if size < 0 else min(start + size, self._size)
        if end - start > LARGEST_DIRECTORY:  # zipfile reads that in one piece, and nothing else of such a size
            raise _too_much()
        if start >= (tail_start := self._size - len(self._tail)):
            return bytes(self._tail[start - tail_start : end - tail_start])
        if start < self._window_start:
            self._rewind()
        while self._window_start + len(self._window) < end:
            self._window += next(self._chunks)
            passed = min(start - self._window_start, len(self._window))
            del self._window[:passed]
            self._window_start += passed
        return bytes(self._window[start - self._window_start : end - self._window_start])

    def _rewind(self) -> None:
        self._chunks, self._window, self._window_start = iter(self._opener()), bytearray(), 0
