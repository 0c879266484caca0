"""The operator's agents. A person's own tokens are theirs alone to manage."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from audit.admin.forms import AgentChangeForm, AgentForm
from audit.admin.pages import show
from profiles.access.agents import TRY_IT, add_agent, rename_agent, rotate_token
from profiles.access.retractions import save_agent
from profiles.errors import Invalid
from profiles.models import Agent


@admin.register(Agent)
class AgentAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("name", "is_active", "is_portal", "created_at")
    fields = ("name", "is_active", "is_portal")
    form = AgentChangeForm
    ordering = ("name",)
    change_form_template = "admin/audit/agent.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Agent]:
        return Agent.objects.filter(owner=None).exclude(id=TRY_IT)

    def has_delete_permission(self, request: HttpRequest, obj: Agent | None = None) -> bool:
        """An agent is switched off instead, since evidence and access logs name it."""
        return False

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = AgentForm(request)
        if form.is_valid():
            try:
                agent, token = add_agent(**form.cleaned_data)
            except Invalid as refusal:
                form.add_error(refusal.field, refusal.message)
            else:
                self.log_addition(request, agent, [{"added": {}}])
                return self._show_token(request, agent, token)
        return show(request, "add_agent", **self.admin_site.each_context(request), title=_("Add an agent"), form=form)

    def save_model(self, request: HttpRequest, obj: Agent, form: Any, change: bool) -> None:
        save_agent(obj, "is_active", "is_portal")
        if "name" in form.changed_data:
            rename_agent(obj, obj.name)

    def response_change(self, request: HttpRequest, obj: Agent) -> HttpResponse:
        if "_rotate" not in request.POST:
            return super().response_change(request, obj)
        self.log_change(request, obj, _("Rotated the token."))
        return self._show_token(request, obj, rotate_token(obj))

    def _show_token(self, request: HttpRequest, agent: Agent, token: str) -> HttpResponse:
        """In the answer itself: a message would pass through a cookie or the session."""
        title = _("The token for %(agent)s") % {"agent": agent}
        return show(request, "token", **self.admin_site.each_context(request), title=title, token=token)
