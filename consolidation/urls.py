from django.urls import path

from consolidation.api import Consolidate

urlpatterns = [path("users/<user>/consolidate", Consolidate.as_view(), name="consolidate")]
