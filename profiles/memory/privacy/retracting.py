"""Work out what a write took back, by comparing before with after."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from profiles.access.reach import Access
from profiles.access.retractions import Retracted, record
from profiles.index.opened import OpenMemory
from profiles.language.text import wording
from profiles.memory.reading.memories import with_earlier_versions
from profiles.models import Profile, Status
from profiles.webhooks import Webhook, announce


def record_restrictions(
    access: Access, changed: list[tuple[OpenMemory, OpenMemory]], held: Callable[[], list[OpenMemory]]
) -> None:
    """Record which memories a write paused, guarded, corrected or replaced. Each comes as it was and as it is."""
    profile, alike = access.profile, defaultdict(list)
    for before, after in changed:
        if restrictions := _changed_restrictions(access, before, after):
            alike[tuple(restrictions.items())].append(after)
    for shared, memories in alike.items():
        # Earlier versions are named too, since a backup may hold one of them as the current one.
        ids = ids_of(with_earlier_versions(memories, held()))
        words = {str(each.id): sorted(tombstones_for(profile, words_of(each))) for each in memories}
        record(Retracted.RESTRICTED, profile, memories=ids, restrictions=dict(shared), words=words)
    for is_replaced in (True, False):
        turned = [
            after
            for before, after in changed
            if (before.status == Status.REPLACED) != (after.status == Status.REPLACED) == is_replaced
        ]
        if turned:
            record(Retracted.RESTRICTED, profile, memories=ids_of(turned), restrictions={"replaced": is_replaced})
    # Only the person's own rewordings are recorded as corrections, but a cache must follow an agent's too.
    if not access.by_person and (reworded := [after for before, after in changed if before.text != after.text]):
        announce(Webhook.CORRECTED, profile, ids_of(reworded))


def words_of(memory: OpenMemory) -> set[str]:
    return {memory.text, *(quote.quote for quote in memory.evidence)}


def tombstones_for(profile: Profile, texts: Iterable[str]) -> set[str]:
    return {profile.key.digest("deleted", wording(text)) for text in texts}


def ids_of(memories: Iterable[OpenMemory]) -> list[str]:
    return [str(memory.id) for memory in memories]


def _changed_restrictions(access: Access, before: OpenMemory, after: OpenMemory) -> dict[str, Any]:
    was, now = (
        {"paused": each.status == Status.PAUSED, "sensitive": each.content.sensitive, "sharing": each.content.sharing}
        for each in (before, after)
    )
    if after.status not in (Status.ACTIVE, Status.PAUSED):  # passing into history lifts no pause
        del now["paused"]
    changed = {name: value for name, value in now.items() if value != was[name]}
    return changed | {"corrected": True} if access.by_person and _is_corrected(before, after) else changed


def _is_corrected(old: OpenMemory, new: OpenMemory) -> bool:
    """Whether the old one would be told in words, in scenes or at times that the new one is not."""
    is_confined = bool(new.content.scenes) and not (old.content.scenes and old.content.scenes <= new.content.scenes)
    ends_sooner = new.expires_at is not None and (old.expires_at is None or new.expires_at < old.expires_at)
    is_withdrawn = new.status == Status.FADED and old.status != Status.FADED
    return new.text != old.text or is_confined or ends_sooner or is_withdrawn
