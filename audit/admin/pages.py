"""What every audit page shares: a permission, the admin's frame, and how a refusal is shown."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.contrib.admin import AdminSite
from django.contrib.auth.models import Permission
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.functional import Promise
from django.utils.translation import gettext as _

from profiles.errors import Forbidden, Refusal
from profiles.models import Installation
from profiles.vault.addresses import open_from_address, seal_for_address
from profiles.web.pages import SEARCH, STATUSES

PAGE_SIZE = 50
View = Callable[..., HttpResponse]


@dataclass(frozen=True)
class Page:
    route: str
    view: View
    name: str
    permission: str
    title: str | Promise = ""

    def view_on(self, site: AdminSite) -> View:
        def framed(request: HttpRequest, **arguments: Any) -> HttpResponse:
            try:
                if not request.user.has_perm(self.permission):
                    raise lacking(self.permission)
                response = self.view(request, **arguments)
            except Refusal as refusal:
                response = show(request, "refused", message=refusal.message)
                response.status_code = STATUSES.get(type(refusal), 400)
            if isinstance(response, TemplateResponse):
                response.context_data = {
                    **site.each_context(request),
                    "title": self.title,
                    **(response.context_data or {}),
                }
            return response

        return site.admin_view(framed)


def lacking(permission: str) -> Forbidden:
    app, _dot, codename = permission.partition(".")
    name = Permission.objects.get(content_type__app_label=app, codename=codename).name
    return Forbidden(_("This needs the permission “%(name)s”. Ask an admin who manages users.") % {"name": name})


def carrying(fields: dict[str, Any]) -> dict[str, str]:
    """For the query of an address. The operator's ids are personal, so they go sealed."""
    return {SEARCH: seal_for_address(Installation.key(), fields)}


def carried(request: HttpRequest) -> dict[str, Any]:
    return open_from_address(Installation.key(), request.GET.get(SEARCH, ""))


def show(request: HttpRequest, name: str, **context: Any) -> TemplateResponse:
    form = context.get("form")
    return TemplateResponse(request, f"admin/audit/{name}.html", context, status=400 if form and form.errors else 200)
