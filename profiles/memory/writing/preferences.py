"""Memories that have a category, a key and a value."""

import hashlib
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from statistics import fmean
from typing import Any

from django.utils.translation import gettext as _

from profiles.access.reach import Access
from profiles.conf import known_keys, reader, tuning
from profiles.errors import Invalid, Missing, Stale
from profiles.index.opened import OpenMemory, Sharing
from profiles.language.keys import Setting
from profiles.language.secrets import SecretFilter
from profiles.memory.privacy.consent import as_written, shown
from profiles.memory.privacy.deleting import delete_all
from profiles.memory.privacy.gate import disclose_answer
from profiles.memory.reading.memories import memories_of
from profiles.memory.reading.precedence import by_precedence
from profiles.memory.writing.admission import admit
from profiles.memory.writing.drafting import Origin, draft
from profiles.memory.writing.policies import Terms
from profiles.memory.writing.remembering import clean_text, note_origin
from profiles.memory.writing.settling import settle
from profiles.memory.writing.writer import writing
from profiles.models import Action, Scope, Status
from profiles.tuning import Policy

LONGEST_NAME = 100
LONGEST_VALUE = 1500


@dataclass(frozen=True)
class Stats:
    total: int
    average_strength: float
    high: int
    medium: int
    low: int
    by_category: dict[str, int]


def preferences_of(access: Access, *, category: str | None = None, top: int | None = None) -> list[OpenMemory]:
    """The one in force for each key and scene; by name, or with `top` the strongest first."""
    winners: dict[tuple[str, str, tuple[str, ...]], OpenMemory] = {}
    for memory in by_precedence(memories_of(access, statuses=[Status.ACTIVE])):
        if (setting := memory.content.setting) and category in (None, setting.category):
            winners.setdefault((setting.category, setting.key, tuple(sorted(memory.content.scenes))), memory)
    found = [winners[name] for name in sorted(winners)]
    return found if top is None else sorted(found, key=lambda memory: -memory.strength)[:top]


def preference_of(access: Access, category: str, key: str) -> OpenMemory:
    """The universal value, or failing that one from a scene."""
    if not (found := _with_key(preferences_of(access), f"{category}/{key}")):
        raise Missing(_("This preference is not set."))
    return found[0]


def set_preference(
    access: Access,
    category: str,
    key: str,
    *,
    value: str,
    strength: float | None = None,
    confidence: float | None = None,
    metadata: dict[str, Any] | None = None,
    scenes: frozenset[str] = frozenset(),
    on_conflict: Policy | None = None,
    occurred_at: datetime | None = None,
    if_match: Collection[str] | None = None,
    if_none_match: Collection[str] = (),
) -> OpenMemory:
    """Returns the memory now in force, which a conflict may have left as it was."""
    setting = clean_setting(category, key, value)
    origin = note_origin(access, said_at=occurred_at, scenes=scenes, confidence=confidence)
    written = draft_preference(access, setting, origin).saying(metadata=SecretFilter().data(metadata or {}))
    if strength is not None:
        written = replace(written, base_strength=strength)
    if if_match is not None:
        _require_match(access, setting.name, if_match)  # so that a miss creates no profile
    with writing(access) as writer:
        if if_match is not None:
            _require_match(writer.access, setting.name, if_match)
        if if_none_match and _versions_of(writer.access, setting.name) & set(if_none_match):
            raise Stale(_("This preference is set already."))
        stored = settle(writer, admit(writer, written), terms=Terms(on_conflict, strength is not None))[0].memory
        rivals = [each for each in writer.with_attribute(setting.name) if each.content.scenes == origin.scenes]
    in_force = shown(writer.access, writer.index, by_precedence(each for each in rivals if each.is_active))
    disclose_answer(writer.access, in_force[:1])
    return in_force[0] if in_force else as_written(writer.access, writer.index, stored, written)


def unset_preference(access: Access, category: str, key: str, *, if_match: Collection[str] | None = None) -> None:
    """Deletes the key in every scene."""
    preference_of(access, category, key)
    with writing(access, Scope.DELETE) as writer:
        if if_match is not None:
            _require_match(writer.access, f"{category}/{key}", if_match)
        delete_all(writer, shown(writer.access, writer.index, writer.with_attribute(f"{category}/{key}")))


def withdraw_preference(access: Access, name: str, *, scenes: frozenset[str] = frozenset()) -> None:
    """The key has no value in these scenes any more. What it had fades, so the person can restore it."""
    access.require_person()
    with writing(access) as writer:
        for memory in writer.with_attribute(name):
            if memory.is_active and memory.content.scenes == scenes:
                writer.save(replace(memory, status=Status.FADED), Action.FADED)


def stats_of(access: Access) -> Stats:
    rates, preferences = tuning(), preferences_of(access)
    strengths = [memory.strength for memory in preferences]
    return Stats(
        total=len(strengths),
        average_strength=round(fmean(strengths or [0]), 4),
        high=sum(strength >= rates.high_strength for strength in strengths),
        medium=sum(rates.medium_strength <= strength < rates.high_strength for strength in strengths),
        low=sum(strength < rates.medium_strength for strength in strengths),
        by_category=Counter(memory.content.setting.category for memory in preferences if memory.content.setting),
    )


def version_of(preferences: Iterable[OpenMemory]) -> str:
    """Changes when a write changes any of them, and not as they fade or are used."""
    states = [
        (
            each.id,
            each.revision,
            each.base_strength,
            each.confidence,
            each.content.metadata,
            sorted(each.content.scenes),
        )
        for each in preferences
    ]
    return hashlib.sha256(repr(states).encode()).hexdigest()[:32]


def clean_setting(category: str, key: str, value: str) -> Setting:
    secrets = SecretFilter()
    for field, name in (("category", category), ("key", key)):
        if not 0 < len(name.strip()) <= LONGEST_NAME or "/" in name or secrets.text(name) != name:
            message = _("Must be 1 to %(limit)d characters, with no / and no secret.") % {"limit": LONGEST_NAME}
            raise Invalid(field, message)
    if len(value) > LONGEST_VALUE:
        raise Invalid("value", _("A value is at most %(limit)d characters.") % {"limit": LONGEST_VALUE})
    if known := known_keys().get(f"{category}/{key}"):
        try:
            return Setting(category, key, known.clean(value))
        except ValueError as expected:
            raise Invalid("value", _("This key takes: %(expected)s.") % {"expected": expected}) from None
    return Setting(category, key, clean_text(secrets.data(value, key), "value"))


def draft_preference(access: Access, setting: Setting, origin: Origin) -> OpenMemory:
    statement = reader().statement(setting.text, setting)
    # A key set on a page has no sharing step: it is there for the assistants.
    return draft(
        access, statement, origin, sharing=Sharing.ALL if access.by_person and statement.sensitive else Sharing.HEARD
    )


def _with_key(preferences: list[OpenMemory], name: str) -> list[OpenMemory]:
    return [memory for memory in preferences if memory.content.attribute == name]


def _require_match(access: Access, name: str, versions: Collection[str]) -> None:
    if not _versions_of(access, name) & set(versions):
        raise Stale(_("The preferences have changed since you read them. Read them again."))


def _versions_of(access: Access, name: str) -> set[str]:
    """The caller may hold the version of the whole list, or of this key."""
    everything = preferences_of(access)
    this = _with_key(everything, name)[:1]
    return {version_of(everything), *([version_of(this), "*"] if this else [])}
