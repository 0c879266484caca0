"""Keyed hashes of what has been imported, so that importing it again adds nothing, whatever became of it.

Only the person, once they have cleared their memory, can import the same thing again.
"""

from uuid import UUID

from pydantic_core import to_json

from profiles.access.reach import Access
from profiles.language.text import wording
from profiles.models import Fingerprint, Profile
from profiles.transfer.document import Memory
from profiles.transfer.items import Chat, ForeignMemory, Item, Lineage


def is_known(access: Access, item: Item | Memory) -> bool:
    if isinstance(item, Lineage):
        return is_known(access, item.latest)
    if isinstance(item, Memory) and access.profile.memory_set.filter(id=item.id).exists():
        return True  # it was exported from this very profile
    return Fingerprint.objects.filter(digest=mark_for(access, item)).exists()


def never_imported(access: Access, revisions: dict[UUID, int]) -> set[UUID]:
    """Of these memories of an export, each given with its revision."""
    marks = {_digest(access.profile, each, clearings_for(access)): each[0] for each in revisions.items()}
    return {marks[digest] for digest in marks.keys() - Fingerprint.known(marks)}


def mark_for(access: Access, item: Item | Memory) -> str:
    """The mark that keeps this caller from importing it."""
    return digest_of(access.profile, item, clearings_for(access))


def clearings_for(access: Access) -> int:
    return access.profile.details.clearings if access.by_person else 0


def digests_of(profile: Profile) -> set[str]:
    """All that is marked, for going through a whole file without a query for each note."""
    return set(Fingerprint.objects.filter(profile=profile).values_list("digest", flat=True))


def mark(profile: Profile, item: Item | Memory) -> None:
    Fingerprint.keep(
        profile, Fingerprint.Kind.IMPORTED, (digest_of(profile, item, n) for n in {0, profile.details.clearings})
    )


def digest_of(profile: Profile, item: Item | Memory, clearings: int = 0) -> str:
    return _digest(profile, _identity(item), clearings)


def _digest(profile: Profile, identity: object, clearings: int) -> str:
    return profile.key.digest(f"imported{clearings or ''}", to_json(identity).decode())


def _identity(item: Item | Memory) -> object:
    match item:
        case ForeignMemory():
            return wording(item.text), item.said_at, sorted(item.scenes), item.rule, item.is_suggestion
        case Chat():
            return item.id, [turn.text for turn in item.turns]
        case Lineage():
            return _identity(item.latest)
        case Memory():
            return item.id, item.revision
    return item
