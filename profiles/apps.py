from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

JOB_MODULES = ("jobs.scrubbing", "learning.pipeline", "memory.history.rereading", "transfer.joining")
"""Each registers the kinds of job that it does, and those of the modules that it imports."""


class ProfilesConfig(AppConfig):
    name = "profiles"
    verbose_name = _("People and agents")

    def ready(self) -> None:
        for module in JOB_MODULES:
            import_module(f"profiles.{module}")
