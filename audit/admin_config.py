from importlib import import_module

from django.contrib.admin.apps import AdminConfig


class AuditAdminConfig(AdminConfig):
    """Django's admin, with the audit pages."""

    default_site = "audit.admin.site.AuditSite"

    def ready(self) -> None:
        super().ready()
        # Not in the package's `__init__`: the site is imported from that package, and they need it to exist.
        for module in ("accounts", "agents", "runs"):
            import_module(f"audit.admin.{module}")
