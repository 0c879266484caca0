"""From a file's bytes to its text, a piece at a time, whether or not it came in a ZIP."""

import codecs
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from django.utils.translation import gettext as _

from profiles.transfer.archives import Opener, wanted_in
from profiles.transfer.faults import BrokenFile
from profiles.transfer.omissions import Omissions

LARGEST_IMPORT = 500 * 2**20
HEAD = 1024
SURROGATE = re.compile("[\ud800-\udfff]")


def members(opener: Opener, omissions: Omissions) -> Iterator[tuple[str, Iterable[bytes]]]:
    """The name and bytes of each file worth reading in a ZIP; any other file is its own one member, with no name."""
    head, chunks = peek(opener())
    if not head.startswith(b"PK\x03\x04"):
        yield "", _measured(chunks)
        return
    wanted = wanted_in(opener, omissions)
    _require_room(sum(each.entry.file_size for each in wanted))  # zipfile reads no more than an entry declares
    yield from ((each.name, each.chunks()) for each in wanted)


def peek(chunks: Iterable[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """The start, and the whole."""
    rest, head = iter(chunks), b""
    while len(head) < HEAD and (chunk := next(rest, None)) is not None:
        head += chunk
    return head, chain([head], rest)


def decoded(chunks: Iterable[bytes]) -> Iterator[str]:
    """A NUL is dropped, and half of an emoji becomes the replacement character."""
    head, chunks = peek(chunks)
    line = 1
    try:
        for text in codecs.iterdecode(chunks, json.detect_encoding(head), "surrogatepass"):
            line += text.count("\n")
            yield SURROGATE.sub("\ufffd", text).replace("\0", "")
    except UnicodeDecodeError as error:
        line += error.object[: error.start].count(b"\n")
        raise BrokenFile(
            _("Line %(line)d is not text in the UTF-8 or UTF-16 encoding. Save the file as UTF-8.") % {"line": line}
        ) from None


def _measured(chunks: Iterable[bytes]) -> Iterator[bytes]:
    size = 0
    for chunk in chunks:
        _require_room(size := size + len(chunk))
        yield chunk


def _require_room(size: int) -> None:
    if size > LARGEST_IMPORT:
        raise BrokenFile(_("An import is at most %(limit)d MB, once unpacked.") % {"limit": LARGEST_IMPORT // 2**20})
