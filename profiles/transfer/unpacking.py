"""From a file's bytes to its text, a piece at a time, whether or not it came in a ZIP."""

import codecs
import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from django.utils.translation import gettext as _
from stream_unzip import PasswordError, UnzipError, stream_unzip

from profiles.transfer.faults import BrokenFile

LARGEST_IMPORT = 500 * 2**20
HEAD = 1024
HIDDEN = re.compile(r"(?:^|/)(?:\.[^./]|__MACOSX/)")
# A ZIP is read for the first of these that it has: beside its conversations, a chat export holds attachments.
WANTED = tuple(
    re.compile(name, re.IGNORECASE)
    for name in (r"(?<!shared_)conversations(?:-\d+)?\.json$", r"\.jsonl?$", r"\.(?:txt|md)$")
)

Opener = Callable[[], Iterable[bytes]]
"""Gives a file's bytes from the start, each time that it is called."""


def members(opener: Opener) -> Iterator[tuple[str, Iterable[bytes]]]:
    """The name and bytes of each file worth reading in a ZIP; any other file is its own one member, with no name."""
    head, chunks = peek(opener())
    if not head.startswith(b"PK\x03\x04"):
        yield "", _Allowance().spend(chunks)
        return
    best = min((_rank(name) for name, _member in _unzipped(chunks)), default=len(WANTED))
    if best < len(WANTED):
        yield from ((name, member) for name, member in _unzipped(opener()) if _rank(name) == best)


def _rank(name: str) -> int:
    ranks = (rank for rank, pattern in enumerate(WANTED) if pattern.search(name) and not HIDDEN.search(name))
    return next(ranks, len(WANTED))


def peek(chunks: Iterable[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """The start, and the whole."""
    rest, head = iter(chunks), b""
    while len(head) < HEAD and (chunk := next(rest, None)) is not None:
        head += chunk
    return head, chain([head], rest)


def decoded(chunks: Iterable[bytes]) -> Iterator[str]:
    head, chunks = peek(chunks)
    line = 1
    try:
        for text in codecs.iterdecode(chunks, json.detect_encoding(head)):
            line += text.count("\n")
            yield text
    except UnicodeDecodeError as error:
        line += error.object[: error.start].count(b"\n")
        raise BrokenFile(
            _("Line %(line)d is not text in the UTF-8 or UTF-16 encoding. Save the file as UTF-8.") % {"line": line}
        ) from None


class _Allowance:
    def __init__(self) -> None:
        self._left = LARGEST_IMPORT

    def spend(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        for chunk in chunks:
            self.require(len(chunk))
            self._left -= len(chunk)
            yield chunk

    def require(self, size: int) -> None:
        if size > self._left:
            limit = {"limit": LARGEST_IMPORT // 2**20}
            raise BrokenFile(_("An import is at most %(limit)d MB, once unpacked.") % limit)


def _unzipped(chunks: Iterable[bytes]) -> Iterator[tuple[str, Iterator[bytes]]]:
    allowance = _Allowance()
    try:
        for name, size, member in stream_unzip(chunks):
            allowance.require(size or 0)  # only to refuse sooner: a ZIP may leave the size out, or lie
            counted = allowance.spend(member)
            yield name.decode(errors="replace").replace("\\", "/"), counted
            for _unread in counted:
                pass
    except PasswordError:
        raise BrokenFile(_("The ZIP has a password. Unpack it, and import the file inside.")) from None
    except (UnzipError, ValueError, LookupError):  # the last two come from its reader of Deflate64
        raise BrokenFile(_("The ZIP is damaged or cut short. Unpack it, and import the file inside.")) from None
