"""Offer no link that the admin may not follow."""

from django import template

from audit.admin.site import PAGES
from profiles.models import User

register = template.Library()
PERMISSIONS = {f"admin:{page.name}": page.permission for page in PAGES} | {
    "admin:consolidation_run_change": "consolidation.view_run"
}


@register.filter
def may_open(user: User, page: str) -> bool:
    return user.has_perm(PERMISSIONS[page])
