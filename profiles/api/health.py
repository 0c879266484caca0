from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from profiles.conf import reader
from profiles.models import Installation


@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    """200 once the database answers, the master key fits and the models are loaded."""
    Installation.objects.get().unwrap()
    reader().models.load()
    return JsonResponse({"status": "ok"})
