"""Which tool is used for what, and whether it works."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from profiles.behaviour.signs import Act, EventType, Sign, Stance


def detect(act: Act) -> Iterator[Sign]:
    if act.type == EventType.TOOL_USAGE:
        context = act.data.get("context", "")
        text = _("For %(context)s, prefers the tool %(tool)s") if context else _("Prefers the tool %(tool)s")
        stance = Stance.FOR if act.data["success"] else Stance.FAILED
        yield Sign("tool", context, act.data["tool"], text % act.data, "workflow/tool", stance=stance)
