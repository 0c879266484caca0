"""A language model's wording of an entry, which can be read only while all of its memories are there and unchanged.

Each memory holds a random share, and the wording is their XOR. So deleting one memory destroys it, a caller from
whom one is hidden cannot read it, and no operation needs to know that it exists.
"""

import hashlib
import secrets
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import xor

from profiles.index.opened import OpenMemory
from profiles.memory.writing.writer import Writer


def reword(writer: Writer, memories: Sequence[OpenMemory], wording: str) -> None:
    whole = basis(memories) + wording.encode()
    shares = [secrets.token_bytes(len(whole)) for _other in memories[1:]]
    for memory, share in zip(memories, [_combined([whole, *shares]), *shares], strict=True):
        writer.save(memory.saying(wording_share=share.hex()))


def wording_of(memories: Sequence[OpenMemory]) -> str | None:
    if not all(memory.content.wording_share for memory in memories):
        return None
    whole, prefix = _combined(bytes.fromhex(memory.content.wording_share) for memory in memories), basis(memories)
    return whole.removeprefix(prefix).decode() if whole.startswith(prefix) else None


def basis(memories: Sequence[OpenMemory]) -> bytes:
    """Changes when any of them, or any quote behind them, does."""
    parts = sorted(
        (each.id.hex, each.rank.value, each.text, sorted({one.quote for one in each.evidence})) for each in memories
    )
    return hashlib.sha256(ascii(parts).encode()).digest()


def _combined(shares: Iterable[bytes]) -> bytes:
    return bytes(reduce(xor, column) for column in zip(*shares, strict=False))
