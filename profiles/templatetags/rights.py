"""Say in a few words what an agent may do."""

from django import template
from django.utils.translation import gettext as _

from profiles.access.reach import Access
from profiles.models import Scope

register = template.Library()


@register.filter
def rights(view: Access) -> str:
    if view.is_revoked or not (view.agent and view.agent.is_active):
        return ""
    reads, writes, grant = view.may(Scope.READ), view.may(Scope.WRITE), view.grant
    if reads and (grant.barred_sections or grant.barred_scenes):
        return _("Reads a part, and writes") if writes else _("Only reads a part")
    if reads:
        return _("Reads and writes") if writes else _("Only reads")
    return _("Only writes") if writes else _("Neither reads nor writes")
