from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from profiles.api.views.base import PersonView
from profiles.transfer.export import export_json


class Export(PersonView):
    @extend_schema(summary="Export all that this agent may see", responses=dict)
    def get(self, request: Request, user: str) -> HttpResponse:
        return HttpResponse(export_json(self.access), content_type="application/json")
