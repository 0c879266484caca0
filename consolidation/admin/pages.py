"""What every audit page shares: a permission, the admin's frame, and how a refusal is shown."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.contrib.admin import AdminSite
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.functional import Promise

from profiles.errors import Refusal
from profiles.web.pages import STATUSES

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
        @permission_required(self.permission, raise_exception=True)
        def framed(request: HttpRequest, **arguments: Any) -> HttpResponse:
            try:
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


def show(request: HttpRequest, name: str, **context: Any) -> TemplateResponse:
    form = context.get("form")
    return TemplateResponse(request, f"admin/audit/{name}.html", context, status=400 if form and form.errors else 200)
