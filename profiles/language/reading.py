"""What the reader made of one statement. It is sealed with its memory, so the field names are a stored format."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from profiles.language.keys import Setting
from profiles.language.labels import SKILL_LEVELS
from profiles.language.text import fold

ANSWER_JOINT, REFERENT_JOINT = " — ", ": "
WIDER_ROLES = {"wife": "partner", "husband": "partner", "son": "child", "daughter": "child", "dog": "pet", "cat": "pet"}


@dataclass(frozen=True)
class Subject:
    """A relative, a friend or a pet, as far as the words say who. Either part may be empty."""

    role: str = ""
    name: str = ""
    kind: str = ""
    """Of a pet or a relative that has no role of its own: a gecko, an aunt."""

    def may_be(self, other: "Subject") -> bool:
        if self.name and other.name:
            return fold(self.name) == fold(other.name) and (self._has_role_of(other) or not (self.role and other.role))
        return self._has_role_of(other)

    def among(self, known: Iterable["Subject"]) -> "Subject":
        """With the role and the name of the one known subject that it may be: "my son" and "Leo" are then one."""
        fits = sorted(filter(self.may_be, known), key=lambda each: (each.role not in WIDER_ROLES, each.role, each.name))
        return fits[0] if len({fold(each.name) for each in fits}) == 1 else self

    def _has_role_of(self, other: "Subject") -> bool:
        if self.role == other.role:
            return bool(self.role) and fold(self.kind).rstrip("s") == fold(other.kind).rstrip("s")
        narrow, wide = (self, other) if self.role in WIDER_ROLES else (other, self)
        return WIDER_ROLES.get(narrow.role) == wide.role and not wide.kind


@dataclass(frozen=True)
class Reading:
    version: str
    """Of the reader that made it."""
    subject: Subject | None = None
    """None for the person."""
    attribute: str = ""
    """One of ATTRIBUTES."""
    is_sure: bool = False
    """Of the attribute, and of whose it is. A doubtful reading replaces nothing unasked."""
    value: str = ""
    of: str = ""
    """What it is a favourite or a skill of, or with an employer, the post held."""
    rejected: str = ""
    """What is turned down or given up for the value."""
    flags: tuple[str, ...] = ()
    """Of FLAGS."""
    sensitivity: str = ""
    """One of SENSITIVITIES."""
    chooses: tuple[Setting, ...] = ()
    refuses: tuple[Setting, ...] = ()
    own_words: str = ""
    """If it leans on a question or a referent: the part that the person said in this turn."""
    lacks_referent: bool = False
    """It leans on something, and was stored without it."""
    lasts: str = ""
    """The words that say for how long it holds, or until when."""

    @property
    def skill(self) -> tuple[str, str] | None:
        """What the person knows, and how well."""
        return (self.of, self.attribute) if self.attribute in SKILL_LEVELS and self.of and not self.subject else None

    @property
    def facets(self) -> frozenset[str]:
        """Whose it is, why it is sensitive and what it gives, in the corpus's notation."""
        marked = {"@": self.subject.role if self.subject else "", "!": self.sensitivity, "=": self.attribute}
        return frozenset(mark + name for mark, name in marked.items() if name)

    @classmethod
    def read(cls, payload: dict[str, Any]) -> "Reading":
        typed: dict[str, Any] = {
            "subject": payload["subject"] and Subject(**payload["subject"]),
            "flags": tuple(payload["flags"]),
            **{name: tuple(Setting(**each) for each in payload[name]) for name in ("chooses", "refuses")},
        }
        return cls(**payload | typed)
