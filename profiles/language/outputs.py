"""What the network puts out: a class for each token, a choice from each group for a statement, and a memory's fate."""

from enum import IntEnum

from profiles.language.keys import KNOWN_KEYS
from profiles.language.labels import ATTRIBUTES, FLAGS, PARTS, ROLES, SENSITIVITIES, Section


class Tag(IntEnum):
    NOTHING = 0
    OPENS = 1
    """The first token of a statement."""
    CONTINUES = 2
    OTHER = 3
    REMEMBER = 4
    FORGET = 5
    WITHHOLD = 6


class Lean(IntEnum):
    """What a token is to a statement elsewhere."""

    NOTHING = 0
    QUESTION = 1
    REFERENT = 2


class Fate(IntEnum):
    """What newer words make of a memory."""

    HOLDS = 0
    SAME = 1
    ENDS = 2
    PART_ENDS = 3


PART_TAGS = ("", *PARTS)
YES = "yes"
GROUPS: dict[str, tuple[str, ...]] = {
    "section": tuple(Section),
    "attribute": ("", *ATTRIBUTES),
    "role": ("", *ROLES),
    "sensitivity": ("", *SENSITIVITIES),
    **dict.fromkeys((*FLAGS, "refuses", "answers", "refers"), ("", YES)),
    **{name: ("", *(key.values or [YES])) for name, key in KNOWN_KEYS.items()},
}
"""A change here needs a reader that was trained with it."""
