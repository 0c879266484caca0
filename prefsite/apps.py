from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "prefsite"

    def ready(self) -> None:
        import prefsite.celery  # noqa: F401  (so that jobs are sent through this site's broker)
