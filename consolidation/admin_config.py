from django.contrib.admin.apps import AdminConfig


class AuditAdminConfig(AdminConfig):
    """Django's admin."""
