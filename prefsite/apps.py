from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "prefsite"

    def ready(self) -> None:
        import_module("prefsite.celery")  # so that jobs are sent through this site's broker
        import_module("prefsite.checks")
