"""A turn that asks for more detail, or for less, is a reaction to the answer before it."""

from datetime import datetime

from profiles.access.reach import Access
from profiles.behaviour.events import record_event
from profiles.behaviour.signs import EventType
from profiles.language.patterns import patterns
from profiles.language.text import fold

LONGEST_FOLLOW_UP = 120
"""A longer turn is a request of its own."""


def notice_follow_up(
    access: Access, text: str, *, scene: str | None = None, occurred_at: datetime | None = None
) -> None:
    """Call it outside any transaction."""
    if reaction := reaction_in(text):
        data = {"reaction": reaction}
        record_event(access, type=EventType.RESPONSE_REACTION, data=data, scene=scene, occurred_at=occurred_at)


def reaction_in(text: str) -> str | None:
    if len(text) > LONGEST_FOLLOW_UP:
        return None
    folded = fold(text).strip()
    # "Less" is looked for first, since "no need to elaborate" holds the words that ask for more.
    if patterns("detail", "less").search(folded):
        return "skipped"
    return "asked_for_more" if patterns("detail", "more").search(folded) else None
