from django.urls import path, re_path

from profiles.api.mem0 import views

urlpatterns = [
    path("v1/ping/", views.Ping.as_view(), name="mem0-ping"),
    path("v3/memories/add/", views.Add.as_view(), name="mem0-add"),
    path("v3/memories/search/", views.Search.as_view(), name="mem0-search"),
    path("v3/memories/", views.GetAll.as_view(), name="mem0-get-all"),
    path("v1/memories/", views.DeleteAll.as_view(), name="mem0-delete-all"),
    path("v1/memories/<str:id>/", views.OneMemory.as_view(), name="mem0-memory"),
    path("v1/memories/<str:id>/history/", views.History.as_view(), name="mem0-history"),
    path("v1/batch/", views.Batch.as_view(), name="mem0-batch"),
    path("v1/entities/", views.Users.as_view(), name="mem0-users"),
    path("v2/entities/user/<str:user>/", views.OneUser.as_view(), name="mem0-user"),
    re_path(r"^(?:v[123]|api/v1/orgs)/", views.unsupported, name="mem0-unsupported"),
]
