"""The sealed part of a profile. The names of these fields are part of the stored format."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal


@dataclass(frozen=True)
class Grant:
    """What a person allows one agent."""

    may_read: bool = True
    may_write: bool = True
    barred_sections: list[str] = field(default_factory=list)
    barred_scenes: list[str] = field(default_factory=list)
    sensitive: Literal["heard", "all", "none"] = "heard"
    default_scene: str = ""


@dataclass(frozen=True)
class Privacy:
    learning_paused: bool = False
    ask_first: Literal["never", "sensitive", "always"] = "never"
    never_remember: list[str] = field(default_factory=list)
    transcript_days: int = 0
    keeps_lines: bool = True
    """One line for each conversation."""
    allows_llm: bool = True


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

    @classmethod
    def read(cls, payload: dict[str, Any]) -> "Details":
        grants = {agent: Grant(**grant) for agent, grant in payload["grants"].items()}
        return replace(cls(**payload), privacy=Privacy(**payload["privacy"]), grants=grants)
