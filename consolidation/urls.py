from django.urls import path

from consolidation.api import Consolidate

urlpatterns = [path("users/<str:user>/consolidate", Consolidate.as_view(), name="consolidate")]
