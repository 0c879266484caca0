"""Overview: what is known, what is new, what waits, and who looked."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from profiles.memory.reading.portrait import portrait_of
from profiles.questions.listing import questions_of
from profiles.web.pages import PageRequest, person_page


@require_safe
@person_page
def overview(request: PageRequest) -> HttpResponse:
    context = {
        "portrait": portrait_of(request.access),
        "questions": questions_of(request.access),
        "is_paused": request.access.profile.details.privacy.learning_paused,
    }
    return render(request, "overview.html", context)
