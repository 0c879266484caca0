"""The sealed part of a profile. The names of these fields are part of the stored format."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Literal, get_args

Reach = Literal["none", "heard", "all"]
STRICTEST_FIRST = get_args(Reach)


def is_among(scene: str | None, scenes: Iterable[str]) -> bool:
    return scene is not None and scene.casefold() in map(str.casefold, scenes)


@dataclass(frozen=True)
class Grant:
    """What a person allows one agent."""

    may_read: bool = True
    may_write: bool = True
    barred_sections: list[str] = field(default_factory=list)
    barred_scenes: list[str] = field(default_factory=list)
    sensitive: Reach = "heard"
    default_scene: str = ""
    notes: Reach = "heard"
    kinds: dict[str, Reach] = field(default_factory=dict)
    """The kinds of sensitivity that are exceptions to `sensitive`."""

    def reach(self, kinds: Collection[str] = ()) -> Reach:
        """For something sensitive, of these kinds. One of no known kind may be of any."""
        reaches = [self.kinds.get(kind, self.sensitive) for kind in kinds] or [self.sensitive, *self.kinds.values()]
        return min(reaches, key=STRICTEST_FIRST.index)

    def bars(self, scene: str | None) -> bool:
        return is_among(scene, self.barred_scenes)


@dataclass(frozen=True)
class Privacy:
    learning_paused: bool = False
    ask_first: Literal["never", "sensitive", "always"] = "never"
    never_remember: list[str] = field(default_factory=list)
    transcript_days: int = 0
    keeps_lines: bool = True
    """A line and notes for each conversation."""
    allows_llm: bool = True
    note_days: int = 365
    """From a note's arrival."""


@dataclass(frozen=True)
class Details:
    operator_id: str = ""
    locale: str = ""
    return_url: str = ""
    privacy: Privacy = field(default_factory=Privacy)
    grants: dict[str, Grant] = field(default_factory=dict)
    """By the agent's id."""
    dismissed: list[str] = field(default_factory=list)
    """The ids of recommendations."""
    clearings: int = 0
    """How often the person has cleared their memory."""

    renamed_scenes: dict[str, str] = field(default_factory=dict)
    """From an old name, in small letters, to the new one."""
    guests: dict[str, int] = field(default_factory=dict)
    """For each guest that was joined to this profile, oldest first: the key of its hashes, and its `clearings`."""

    @classmethod
    def read(cls, payload: dict[str, Any]) -> "Details":
        grants = {agent: Grant(**grant) for agent, grant in payload["grants"].items()}
        return replace(cls(**payload), privacy=Privacy(**payload["privacy"]), grants=grants)
