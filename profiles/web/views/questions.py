"""Questions: the doubts that only the person can settle."""

from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from profiles.questions import answering
from profiles.questions.listing import questions_of
from profiles.web.pages import PageRequest, done, person_page

PAGE = 10


@require_safe
@person_page
def questions(request: PageRequest) -> HttpResponse:
    page = Paginator(questions_of(request.access), PAGE).get_page(request.GET.get("page"))
    return render(request, "questions/page.html", {"page": page})


@require_POST
@person_page
def answer(request: PageRequest, id: UUID) -> HttpResponse:
    choice = request.POST.get("choice", "")
    answering.answer(request.access, id, choice)
    announcement = _("It will be asked again later.") if choice == "later" else _("Thank you. That is settled.")
    return done(request, announcement)
