"""Keyed hashes of deleted words, so that a resent history or a queued job cannot bring them back."""

from collections.abc import Iterable

from profiles.index.opened import OpenMemory
from profiles.language.text import wording
from profiles.memory.ledger import Ledger
from profiles.models import Fingerprint, Source
from profiles.models.matching import matching


def bury(ledger: Ledger, memories: Iterable[OpenMemory]) -> list[str]:
    texts = set()
    for memory in memories:
        # An agent that unsets a key may set it again: "theme: dark" is nobody's clause. A person's deletion holds.
        spared = {memory.content.setting.text} if memory.content.setting and not ledger.access.by_person else set()
        texts |= (words_of(memory) | _gist(memory)) - spared
    tombstones = sorted(_digests(ledger, texts))
    keep_tombstones(ledger, tombstones)
    return tombstones


def keep_tombstones(ledger: Ledger, digests: Iterable[str]) -> None:
    rows = (Fingerprint(digest=digest, profile=ledger.profile) for digest in digests)
    Fingerprint.objects.bulk_create(rows, ignore_conflicts=True)


def is_barred(ledger: Ledger, memory: OpenMemory) -> bool:
    """The person's own write is never barred, and lifts the bar."""
    # A note may be an echo in other words of what the agent was once told.
    texts = words_of(memory) | (set() if memory.source == Source.SPEECH else _gist(memory))
    digests = _digests(ledger, texts)
    if ledger.access.by_person:
        Fingerprint.objects.filter(digest__in=digests).delete()
        return False
    return any(matching(Fingerprint, digest=digest) for digest in digests)


def words_of(memory: OpenMemory) -> set[str]:
    return {memory.text, *(quote.quote for quote in memory.evidence)}


def _gist(memory: OpenMemory) -> set[str]:
    claim = memory.claim
    if claim.setting or claim.condition or not claim.terms:
        return set()
    return {f"gist {claim.subject} {claim.attribute} {claim.negations} {claim.past} {' '.join(claim.terms)}"}


def _digests(ledger: Ledger, texts: set[str]) -> set[str]:
    return {ledger.profile.key.digest("deleted", wording(text)) for text in texts}
