from csp.constants import SELF, UNSAFE_INLINE
from csp.decorators import csp_update
from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from profiles.api.refusals import no_such_route
from profiles.api.views import behaviour, context, conversations, export, imports, memories, people, preferences

# Swagger UI styles its elements inline. Its scripts stay under the strict policy.
viewer = csp_update({"style-src": [SELF, UNSAFE_INLINE]})(SpectacularSwaggerSplitView.as_view(url_name="schema"))

person = [
    path("conversations", conversations.Conversations.as_view(), name="conversations"),
    path("jobs/<uuid:id>", conversations.OneJob.as_view(), name="job"),
    path("context", context.Context.as_view(), name="context"),
    path("memories", memories.Memories.as_view(), name="api-memories"),
    path("memories/<uuid:id>", memories.OneMemory.as_view(), name="api-memory"),
    path("preferences", preferences.Preferences.as_view(), name="preferences"),
    path("preferences/<category>/<key>", preferences.OnePreference.as_view(), name="preference"),
    path("export", export.Export.as_view(), name="export"),
    path("portal-link", people.PortalLink.as_view(), name="portal-link"),
    *behaviour.routes,
    *imports.routes,
]
urlpatterns = [
    path("users/<user>/", include(person)),
    path("users/<user>", people.Person.as_view(), name="person"),
    path("schema", SpectacularAPIView.as_view(), name="schema"),
    path("docs", viewer, name="docs"),
    re_path("", no_such_route, name="no-such-route"),
]
