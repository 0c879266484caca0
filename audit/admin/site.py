"""The admin site: Django's, with the audit pages and the site's own sign-in."""

from typing import Any

from allauth.account.decorators import secure_admin_login
from django.contrib.admin import AdminSite
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver, path, reverse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _

from audit.admin.pages import Page
from audit.admin.views import contexts, memories, people, quality, votes

MENU = [
    Page("quality/", quality.dashboard, "quality", "audit.view_snapshot", _("Quality")),
    Page("why/", contexts.search, "why", "profiles.view_disclosure", _("Why did the assistant say that?")),
    Page("people/", people.find, "people", "profiles.view_profile", _("Find a person")),
    Page("votes/", votes.votes, "votes", "profiles.view_vote", _("Feature votes")),
]
PAGES = [
    *MENU,
    Page("quality/score", quality.score_now, "score", "audit.add_snapshot"),
    Page("quality/<slug:name>/", quality.faults, "faults", "audit.view_snapshot", _("Faults")),
    Page("why/<uuid:id>/", contexts.context, "context", "profiles.view_disclosure", _("What the assistant was given")),
    Page("memories/<uuid:id>/", memories.memory, "memory", "profiles.view_memory", _("Where a memory came from")),
    Page("people/<uuid:id>/", people.person, "person", "profiles.view_profile", _("A person's memory")),
    Page("people/<uuid:id>/run", people.run, "run", "consolidation.add_run"),
    Page("people/<uuid:id>/export/", people.export, "export", "audit.reveal_text", _("Export a person")),
    Page("people/<uuid:id>/erase/", people.erase, "erase", "profiles.delete_profile", _("Erase a person")),
    Page("receipts/<int:id>/", people.receipt, "receipt", "profiles.view_profile", _("Receipt")),
]


class AuditSite(AdminSite):
    site_header = site_title = _("Prefsite admin")
    index_title = _("Audit and manage")

    @method_decorator(secure_admin_login)
    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        """Django's own form would get round the limit on wrong passwords."""
        return super().login(request, extra_context)

    def get_urls(self) -> list[URLResolver | URLPattern]:
        return [*(path(page.route, page.view_on(self), name=page.name) for page in PAGES), *super().get_urls()]

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        apps = super().get_app_list(request, app_label)
        links = [
            {
                "name": page.title,
                "object_name": page.name,
                "admin_url": reverse(f"admin:{page.name}"),
                "view_only": True,
            }
            for page in MENU
            if request.user.has_perm(page.permission)
        ]
        if app_label or not links:
            return apps
        return [{"name": _("Audit"), "app_label": "audit", "app_url": links[0]["admin_url"], "models": links}, *apps]
