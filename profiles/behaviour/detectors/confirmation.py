"""Which operations the person wants to be asked about first."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from profiles.behaviour.signs import Act, EventType, Sign


def detect(act: Act) -> Iterator[Sign]:
    if act.type == EventType.CONFIRMATION:
        if act.data["required"]:
            value, text = "true", _("Wants to be asked before the operation %(operation)s")
        else:
            value, text = "false", _("Need not be asked before the operation %(operation)s")
        yield Sign("confirmation", act.data["operation"], value, text % act.data, "workflow/confirmBeforeAction")
