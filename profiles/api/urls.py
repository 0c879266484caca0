from csp.constants import SELF, UNSAFE_INLINE
from csp.decorators import csp_update
from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from profiles.api.refusals import no_such_route
from profiles.api.views import (
    behaviour,
    context,
    conversations,
    export,
    feedback,
    forgetting,
    imports,
    memories,
    people,
    preferences,
    profile,
    questions,
)

# Swagger UI styles its elements inline. Its scripts stay under the strict policy.
viewer = csp_update({"style-src": [SELF, UNSAFE_INLINE]})(SpectacularSwaggerSplitView.as_view(url_name="schema"))

person = [
    path("conversations", conversations.Conversations.as_view(), name="conversations"),
    path("conversations/<path:conversation_id>", conversations.OneConversation.as_view(), name="conversation"),
    path("forget", forgetting.Forget.as_view(), name="api-forget"),
    path("jobs/<uuid:id>", conversations.OneJob.as_view(), name="job"),
    path("context", context.Context.as_view(), name="context"),
    path("memories", memories.Memories.as_view(), name="api-memories"),
    path("memories/search", memories.Search.as_view(), name="api-search"),
    path("memories/<uuid:id>", memories.OneMemory.as_view(), name="api-memory"),
    path("preferences", preferences.Preferences.as_view(), name="preferences"),
    path("preferences/<str:category>/<str:key>", preferences.OnePreference.as_view(), name="preference"),
    path("stats", preferences.Stats.as_view(), name="stats"),
    path("recommendations", preferences.Recommendations.as_view(), name="recommendations"),
    path("recommendations/<str:id>", preferences.OneRecommendation.as_view(), name="recommendation"),
    path("profile", profile.Profile.as_view(), name="profile"),
    path("feedback", feedback.Feedback.as_view(), name="feedback"),
    path("questions", questions.Questions.as_view(), name="api-questions"),
    path("questions/<uuid:id>/answer", questions.Answer.as_view(), name="api-answer"),
    path("export", export.Export.as_view(), name="export"),
    path("portal-link", people.PortalLink.as_view(), name="portal-link"),
    path("join", people.Join.as_view(), name="join"),
    *behaviour.routes,
    *imports.routes,
]
urlpatterns = [
    path("users/<str:user>/", include(person)),
    path("users/<str:user>", people.Person.as_view(), name="person"),
    path("users", people.People.as_view(), name="people"),
    path("schema", SpectacularAPIView.as_view(), name="schema"),
    path("docs", viewer, name="docs"),
    re_path("", no_such_route, name="no-such-route"),
]
