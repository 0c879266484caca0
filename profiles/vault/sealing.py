"""AES-256-GCM, bound to the place where a value is kept."""

import hmac
import os
from uuid import UUID

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

FORMAT = b"\x01"
KEY_BYTES = 32
NONCE_BYTES = 12


class BrokenSeal(Exception):
    """The value was changed, moved from another place, or sealed with another key."""


class Key:
    def __init__(self, secret: bytes) -> None:
        self.secret = secret
        self._cipher = AESGCM(hmac.digest(secret, b"seal", "sha256"))
        self.hashing = hmac.digest(secret, b"hash", "sha256")

    @classmethod
    def generate(cls) -> "Key":
        return cls(os.urandom(KEY_BYTES))

    @classmethod
    def for_hashing(cls, hashing: bytes) -> "Key":
        """It gives the digests of the key whose `hashing` this is, and opens nothing that that one sealed."""
        key = cls.generate()
        key.hashing = hashing
        return key

    def seal(self, value: bytes, *, owner: UUID, label: str, row: UUID) -> bytes:
        nonce = os.urandom(NONCE_BYTES)
        return FORMAT + nonce + self._cipher.encrypt(nonce, value, _place(owner, label, row))

    def open(self, sealed: bytes, *, owner: UUID, label: str, row: UUID) -> bytes:
        nonce, body = sealed[1 : 1 + NONCE_BYTES], sealed[1 + NONCE_BYTES :]
        if sealed[:1] != FORMAT or len(nonce) < NONCE_BYTES:
            raise BrokenSeal(f"{label} {row} is in no known format")
        try:
            return self._cipher.decrypt(nonce, body, _place(owner, label, row))
        except InvalidTag:
            raise BrokenSeal(f"{label} {row} does not open") from None

    def digest(self, label: str, text: str) -> str:
        """A keyed hash, for finding what is equal without keeping it."""
        return hmac.digest(self.hashing, f"{label}\0{text}".encode(), "sha256")[:20].hex()


def _place(owner: UUID, label: str, row: UUID) -> bytes:
    return FORMAT + owner.bytes + row.bytes + label.encode()
