"""Keyed hashes of deleted words, so that a resent history or a queued job cannot bring them back."""

from collections.abc import Iterable

from django.db.models import Q

from profiles.access.reach import Access
from profiles.index.opened import OpenMemory
from profiles.language.patterns import patterns
from profiles.language.text import fold, wording, words
from profiles.memory.privacy import likenesses
from profiles.memory.privacy.retracting import tombstones_for, words_of
from profiles.memory.writing.writer import Writer
from profiles.models import Fingerprint, Profile, Source

REACH = 120
MOST_EDGES = 12


def bury(writer: Writer, memories: list[OpenMemory]) -> list[str]:
    texts = set()
    for memory in memories:
        # An agent that unsets a key may set it again: "theme: dark" is nobody's clause. A person's deletion holds.
        spared = {memory.content.setting.text} if memory.content.setting and not writer.access.by_person else set()
        texts |= (words_of(memory) | _gists(memory)) - spared
    tombstones = sorted({*tombstones_for(writer.profile, texts), *likenesses.marks_of(writer, memories)})
    keep_tombstones(writer, tombstones)
    return tombstones


def keep_tombstones(writer: Writer, digests: Iterable[str]) -> None:
    Fingerprint.keep(writer.profile, Fingerprint.Kind.TOMBSTONE, digests)


def is_barred(writer: Writer, memory: OpenMemory) -> bool:
    """The person's own write is never barred, and lifts the bar. So does their "remember that…", but no join."""
    by_person = writer.access.by_person and not writer.access.is_joining
    tombstones = tombstones_against(writer.profile, memory, by_person=by_person)
    if tombstones and (by_person or memory.is_asked_for):
        Fingerprint.objects.filter(digest__in=tombstones).delete()
        return False
    return bool(tombstones)


def tombstones_against(profile: Profile, memory: OpenMemory, *, by_person: bool) -> list[str]:
    """Those of this profile, and of the guests that were joined to it."""
    # A note may be an echo in other words of what the agent was once told.
    texts = words_of(memory) | memory.cuts | (set() if memory.source == Source.SPEECH else _gists(memory))
    tombstones = []
    for owner in profile.with_guests:
        digests = tombstones_for(owner, texts)
        rows = Fingerprint.objects.filter(Q(digest__in=digests) | likenesses.of_its_kind(owner, memory))
        found = set(rows.values_list("digest", flat=True))
        tombstones += [*found & digests, *likenesses.bars(owner, [*found - digests], memory, by_person=by_person)]
    return tombstones


def mark_cleared(writer: Writer) -> None:
    """A clearing bars nothing that is said anew, but an agent must not undo it with an export."""
    texts = {memory.text for memory in writer.all()} | {note.text for note in writer.notes()}
    keep_tombstones(writer, (_cleared(writer.profile, text) for text in texts))


def cleared_among(access: Access, texts: list[str]) -> set[str]:
    """Those that this caller may not import, since the person or a guest who was joined to them has cleared them."""
    owners = [] if access.by_person else [each for each in access.profile.with_guests if each.details.clearings]
    found = Fingerprint.known(_cleared(owner, text) for owner in owners for text in texts) if owners else set()
    return {text for text in texts for owner in owners if _cleared(owner, text) in found}


def _cleared(profile: Profile, text: str) -> str:
    return profile.key.digest("cleared", wording(text))


def other_cuts(turn: str, start: int, end: int) -> frozenset[str]:
    """Each stretch from a word to a break that overlaps a statement: a tombstone may be of another reader's cut."""
    first, last = max(start - REACH, 0), min(end + REACH, len(turn))
    text, start, end = fold(turn[first:last]), start - first, end - first
    breaks = [found.span() for found in patterns("grammar", "break").finditer(text)]
    starts = {
        0,
        start,
        *(after for _, after in breaks),
        *(each.start() for each in patterns("grammar", "first_person").finditer(text)),
    }
    ends = {len(text), end, *(before for before, _ in breaks)}
    return frozenset(
        text[one:other]
        for one in sorted(each for each in starts if each < end)[-MOST_EDGES:]
        for other in sorted(each for each in ends if each > max(one, start))[:MOST_EDGES]
    )


def _gists(memory: OpenMemory) -> set[str]:
    """With and without its attribute, which one reader finds and another does not. A liking is never a having."""
    claim = memory.claim
    if claim.setting or claim.condition or not claim.terms:
        return set()
    attributes = {claim.attribute} if claim.attribute == "likes" else {claim.attribute, None}
    # The words for a relative are among the terms, and "I have a cat" is about the person as much as the cat.
    subjects = {"self", *filter(None, [claim.subject.role, *words(memory.text)[1:2]] if claim.subject else [])}
    rest = f"{claim.negations} {claim.past} {' '.join(claim.terms)}"
    return {f"gist {subject} {attribute} {rest}" for subject in subjects for attribute in attributes}
