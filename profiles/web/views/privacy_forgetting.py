"""Forget a subject, clear everything, or erase and stop. Each says what will go, and asks once."""

from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpResponse
from django.shortcuts import redirect, render, resolve_url
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from profiles.errors import Invalid
from profiles.index.opened import CURRENT, OpenMemory
from profiles.learning.forgetting import clear, forget_about, traces_of
from profiles.memory.privacy.erasing import enrol, erase
from profiles.memory.reading.memories import memories_of
from profiles.memory.reading.names import wording_of
from profiles.transfer.uploads import sweep
from profiles.web.pages import INVALID, PageRequest, done, panel, person_page, require_form
from profiles.web.privacy_forms import SubjectForm, TickForm


@person_page
@require_POST
def forget(request: PageRequest) -> HttpResponse:
    """The preview is a POST too, so that the subject is in no address."""
    subject_form = SubjectForm(request.POST)
    if subject_form.is_valid():
        try:
            return _forget(request, subject_form.cleaned_data["phrase"])
        except Invalid as refusal:
            subject_form.refuse(refusal)
    return panel(request, "privacy/forget.html", {"subject_form": subject_form}, title=_("Forget"), status=INVALID)


@person_page
@require_form
def clear_memory(request: PageRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "privacy/clear.html", {"count": len(memories_of(request.access, statuses=CURRENT))})
    clear(request.access)
    sweep()
    messages.success(request, _("Your memory is empty."))
    return redirect("privacy")


@person_page
@require_form
def erase_everything(request: PageRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "privacy/erase.html")
    profile = request.access.profile
    return_url, is_visitor = profile.details.return_url, profile.user and profile.user.came_by_portal
    receipt = erase(request.access)
    sweep()
    if not is_visitor:
        return redirect("privacy")
    logout(request)
    return render(request, "privacy/erased.html", {"return_url": return_url, "receipt": receipt})


@person_page
@require_POST
def start_afresh(request: PageRequest) -> HttpResponse:
    enrol(request.access)
    messages.success(request, _("You have a new, empty memory."))
    return redirect("home")


def _forget(request: PageRequest, phrase: str) -> HttpResponse:
    traces = traces_of(request.access, phrase)
    items = {memory.id: _described(memory) for memory in traces.memories}
    form = TickForm(request.POST if "confirmed" in request.POST else None, legend=_("Untick any to keep"), items=items)
    context = {"subject_form": SubjectForm(initial={"phrase": phrase}), "phrase": phrase}
    if not form.is_valid():
        return panel(request, "privacy/forget.html", context | {"form": form, "traces": traces}, title=_("Forget"))
    forget_about(request.access, phrase, keep=items.keys() - form.chosen())
    return done(request, _("Forgotten."), to=resolve_url("privacy"))


def _described(memory: OpenMemory) -> str:
    return wording_of(memory) if memory.is_active else f"{wording_of(memory)} ({memory.status_now.label})"
