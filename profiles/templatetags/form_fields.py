"""The hidden fields that `profiles.web.submissions` checks."""

from typing import Any

from django import template

from profiles.vault.tokens import new_token

register = template.Library()


@register.inclusion_tag("frame/form_fields.html", takes_context=True)
def form_fields(context: template.Context, repeatable: bool = False) -> dict[str, Any]:
    """A `repeatable` form only looks, or may rightly be sent again without being drawn again."""
    access = getattr(context["request"], "access", None)
    return {"profile_id": access and access.profile.id, "submission": "" if repeatable else new_token()}
