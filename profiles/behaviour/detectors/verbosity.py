"""How long an answer should be."""

from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _

from profiles.behaviour.signs import Act, EventType, Sign, Stance

REACTIONS = {
    "skipped": ("minimal", _("Prefers short answers"), Stance.FOR),
    "asked_for_more": ("detailed", _("Prefers detailed answers"), Stance.FOR),
    # Someone who accepts the short answers that they are now given has not stopped wanting them.
    "accepted": ("normal", _("Is content with answers of normal length"), Stance.CONTENT),
}


def detect(act: Act) -> Iterator[Sign]:
    if act.type == EventType.RESPONSE_REACTION:
        value, text, stance = REACTIONS[act.data["reaction"]]
        yield Sign("verbosity", "", value, str(text), "workflow/verbosity", is_general=True, stance=stance)
