"""Consolidation's runs, to read. A run is started from a person's page."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from audit.admin.pages import PAGE_SIZE
from consolidation.models import Run
from consolidation.running import totals


@admin.register(Run)
class RunAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("started_at", "whose", "trigger", "kind", "group_count", "merged_count", "error_count", "seconds")
    list_filter = ("trigger", "is_dry")
    list_per_page = PAGE_SIZE
    ordering = ("-started_at",)
    fields = ("started_at", "whose", "seconds", "trigger", "kind", "merged_count", "new_memory_count")
    change_list_template = "admin/audit/runs.html"
    change_form_template = "admin/audit/run.html"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Run | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Run | None = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": _("Runs"), "totals": totals()})

    @admin.display(description=_("Profile"))
    def whose(self, run: Run) -> str:
        return str(run.profile_id)[:8]

    @admin.display(description=_("kind"))
    def kind(self, run: Run) -> str:
        return str(_("Dry run") if run.is_dry else _("Real"))

    @admin.display(description=_("groups found"))
    def group_count(self, run: Run) -> int:
        return len(run.groups)

    @admin.display(description=_("errors"))
    def error_count(self, run: Run) -> int:
        return len(run.errors)

    @admin.display(description=_("seconds"))
    def seconds(self, run: Run) -> float | None:
        return run.duration and round(run.duration, 2)
