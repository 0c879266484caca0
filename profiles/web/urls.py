from django.urls import include, path
from django.views.generic import RedirectView

from profiles.web.views import brand, memories, try_it

urlpatterns = [
    path("", RedirectView.as_view(pattern_name="memories"), name="home"),
    path("", include("profiles.web.account_urls")),
    path("", include("profiles.web.control_urls")),
    path("brand/colour.css", brand.colour, name="brand-colour"),
    path("brand/logo", brand.logo, name="brand-logo"),
    path("try/", try_it.try_it, name="try-it"),
    path("try/say", try_it.say, name="try-it-say"),
    path("try/ask", try_it.ask, name="try-it-ask"),
    path("memory/", memories.memories, name="memories"),
    path("memory/add", memories.add, name="memory-add"),
    path("memory/<uuid:id>/", memories.memory, name="memory"),
    path("memory/<uuid:id>/edit", memories.edit, name="memory-edit"),
    path("memory/<uuid:id>/pause", memories.pause, name="memory-pause"),
    path("memory/<uuid:id>/resume", memories.resume, name="memory-resume"),
    path("memory/<uuid:id>/delete", memories.delete, name="memory-delete"),
]
