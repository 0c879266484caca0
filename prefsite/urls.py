from django.contrib import admin
from django.urls import include, path

from prefsite.metrics import metrics
from profiles.api.health import healthz

handler500 = "prefsite.failures.answer_failure"
urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("metrics", metrics, name="metrics"),
    path("admin/", admin.site.urls),
    path("", include("profiles.api.mem0.urls")),
    path("api/v1/", include("consolidation.urls")),
    path("api/v1/", include("profiles.api.urls")),
    path("", include("profiles.web.urls")),
]
