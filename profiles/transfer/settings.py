"""Bring back an export's settings. They loosen nothing and delete nothing, unless the person picks that."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, TypeVar

from profiles.access.grants import cancel_jobs
from profiles.access.reach import DEFAULT_GRANT, Access
from profiles.language.labels import SENSITIVITIES
from profiles.language.secrets import SecretFilter
from profiles.memory.privacy.choices import change_privacy
from profiles.memory.reading.conversations import conversations_of
from profiles.memory.writing.writer import writing
from profiles.models import Agent
from profiles.models.details import Grant, Privacy
from profiles.transfer.document import Settings
from profiles.transfer.marks import mark

Choices = TypeVar("Choices", bound=Privacy | Grant)
LOOSEST_FIRST: dict[str, tuple[Any, ...]] = {
    "learning_paused": (False, True),
    "ask_first": ("never", "sensitive", "always"),
    "keeps_lines": (True, False),
    "allows_llm": (True, False),
    "may_read": (True, False),
    "may_write": (True, False),
    "sensitive": ("all", "heard", "none"),
    "notes": ("all", "heard", "none"),
}


@dataclass(frozen=True)
class Difference:
    agent_id: str
    """Empty for a privacy choice."""
    field: str
    held: Any
    in_file: Any
    is_taken: bool
    """Whether the file's value wins unless the person picks otherwise."""
    entry: str | None = None
    """A kind of sensitivity, or one of a list of what is barred. The two values then say whether it is in that list."""

    @property
    def name(self) -> str:
        """It changes with either value, so that a pick holds only for what the person was shown."""
        shown = self.agent_id, self.field, self.entry, self.held, self.in_file
        return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]


def differences(access: Access, settings: Settings) -> list[Difference]:
    profile = access.profile
    found = list(_between(access, "", profile.details.privacy, settings.privacy))
    for agent_id, grant in settings.grants.items():
        found += _between(access, str(agent_id), profile.details.grants.get(str(agent_id), DEFAULT_GRANT), grant)
    revoked = dict.fromkeys(map(str, settings.revoked))
    return found + [Difference(each, "revoked", False, True, True) for each in revoked if each not in profile.revoked]


def restore_settings(access: Access, settings: Settings, picks: Mapping[str, bool]) -> None:
    """`picks` says, by a difference's name, whether to take the file's value."""
    access.require_person()
    with writing(access) as writer:
        profile = writer.profile
        privacy, grants, silenced = profile.details.privacy, dict(profile.details.grants), set()
        for each in differences(writer.access, settings):
            if not picks.get(each.name, each.is_taken):
                continue
            if each.field == "revoked":
                profile.revoked.append(each.agent_id)
            elif each.agent_id:
                grants[each.agent_id] = _taking(grants.get(each.agent_id, DEFAULT_GRANT), each)
            else:
                privacy = _taking(privacy, each)
            if (each.field, each.in_file) in (("revoked", True), ("may_write", False)):
                silenced.add(each.agent_id)
        renamed = SecretFilter().data(settings.renamed_scenes) | profile.details.renamed_scenes
        profile.seal(replace(profile.details, grants=grants, renamed_scenes=renamed))
        profile.save(update_fields=["sealed", "revoked"])
        change_privacy(writer, privacy)
        for agent in Agent.objects.filter(id__in=silenced):
            cancel_jobs(profile, agent)
        mark(profile, settings)


def _between(access: Access, agent_id: str, held: Choices, saved: Choices) -> Iterator[Difference]:
    for field, in_file in SecretFilter().data(asdict(saved)).items():
        now = getattr(held, field)
        if isinstance(now, list):
            for entry in dict.fromkeys([*now, *in_file]):
                if (entry in now) != (entry in in_file):
                    yield Difference(agent_id, field, entry in now, entry in in_file, entry in in_file, entry)
        elif isinstance(held, Grant) and isinstance(saved, Grant) and field == "kinds":
            for kind in (kind for kind in SENSITIVITIES if kind in now | in_file):
                reaches = held.reach([kind]), saved.reach([kind])
                if reaches[0] != reaches[1]:
                    yield Difference(
                        agent_id, field, *reaches, _is_safe_to_take(access, agent_id, "sensitive", *reaches), kind
                    )
        elif now != in_file:
            yield Difference(agent_id, field, now, in_file, _is_safe_to_take(access, agent_id, field, now, in_file))


def _is_safe_to_take(access: Access, agent_id: str, field: str, held: Any, in_file: Any) -> bool:
    if field == "default_scene":
        return agent_id not in access.profile.details.grants
    if field == "transcript_days":
        return in_file < held and not access.profile.transcript_set.exists()
    if field == "note_days":
        return in_file < held and not access.profile.note_set.exists()
    if field == "keeps_lines" and conversations_of(access):
        return False
    return LOOSEST_FIRST[field].index(in_file) > LOOSEST_FIRST[field].index(held)


def _taking(choices: Choices, difference: Difference) -> Choices:
    value = difference.in_file
    if difference.field == "kinds":
        value = getattr(choices, difference.field) | {difference.entry: value}
    elif difference.entry is not None:
        others = [each for each in getattr(choices, difference.field) if each != difference.entry]
        value = [*others, difference.entry] if difference.in_file else others
    return replace(choices, **{difference.field: value})
