from django.urls import include, path

from profiles.api.health import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("api/v1/", include("profiles.api.urls")),
    path("", include("profiles.web.urls")),
]
