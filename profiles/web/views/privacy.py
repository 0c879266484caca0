"""What is learnt and kept from now on."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from profiles.learning.forgetting import held_though_unwanted
from profiles.learning.pipeline import learn_again
from profiles.memory.privacy.choices import set_privacy
from profiles.memory.privacy.erasing import Receipt
from profiles.memory.privacy.transcripts import transcripts_of
from profiles.models import Job
from profiles.web.pages import INVALID, PageRequest, done, panel, person_page
from profiles.web.privacy_forms import PrivacyForm, SubjectForm

PAGE_SIZE = 50


@person_page
@require_safe
def privacy(request: PageRequest) -> HttpResponse:
    profile = request.access.profile
    if profile.erased_at:
        return render(
            request,
            "privacy/erased.html",
            {"erased_at": profile.erased_at, "receipt": Receipt(profile.id, profile.erased_at)},
        )
    running = Job.objects.filter(profile=profile, agent=None, kind="import", due_at__isnull=False)
    context = {
        "privacy": profile.details.privacy,
        "form": PrivacyForm(privacy=profile.details.privacy),
        "coverage": held_though_unwanted(request.access),
        "subject_form": SubjectForm(),
        "imports": running,
    }
    return render(request, "privacy/page.html", context)


@person_page
@require_POST
def pause(request: PageRequest, *, paused: bool) -> HttpResponse:
    set_privacy(request.access, learning_paused=paused)
    announcement = _("Learning is paused.") if paused else _("Learning is on again.")
    return done(request, announcement)


@person_page
@require_POST
def choose(request: PageRequest) -> HttpResponse:
    before = request.access.profile.details.privacy
    form = PrivacyForm(request.POST, privacy=before)
    if not form.is_valid():
        context = {"form": form, "privacy": before}
        return panel(request, "privacy/choices.html", context, title=_("Privacy"), status=INVALID)
    set_privacy(request.access, **form.cleaned_data)
    return done(request, _("Saved."))


@person_page
@require_safe
def transcripts(request: PageRequest) -> HttpResponse:
    page = Paginator(transcripts_of(request.access)[::-1], PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "privacy/transcripts.html", {"page": page})


@person_page
@require_POST
def relearn(request: PageRequest) -> HttpResponse:
    added = learn_again(request.access)
    found = ngettext("Found %(count)d new memory.", "Found %(count)d new memories.", added) % {"count": added}
    return done(request, found if added else _("Nothing new was found."))
