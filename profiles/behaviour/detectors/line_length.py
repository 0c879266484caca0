"""The width at which lines are wrapped."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from profiles.behaviour.code import UNNAMED, Code
from profiles.behaviour.signs import Act, Sign

LIMITS = (80, 88, 100, 120)
OVERLONG_SHARE = 0.005
"""Every project lets the odd URL run over."""
NEAR, FEWEST_NEAR = 12, 3


def detect(act: Act) -> Iterator[Sign]:
    if not (code := act.code) or code.language == UNNAMED or not (limit := _limit(code)):
        return
    if act.original:
        shows_it = len(code.lines) > len(act.original.lines) and max(_widths(act.original)) > limit >= max(
            _widths(code)
        )
    else:  # short lines fit any limit
        shows_it = sum(limit - NEAR < width <= limit for width in _widths(code)) >= FEWEST_NEAR
    if shows_it:
        text = _("In %(language)s, keeps lines within %(limit)d characters")
        text %= {"language": code.language, "limit": limit}
        yield Sign("line_length", code.language, str(limit), text, "format/maxLineLength", is_general=True)


def _limit(code: Code) -> int | None:
    widths = _widths(code)
    allowed = OVERLONG_SHARE * sum(map(bool, widths))
    return next((limit for limit in LIMITS if sum(width > limit for width in widths) <= allowed), None)


def _widths(code: Code) -> list[int]:
    return [len(line.expandtabs(4)) for line in code.lines]
