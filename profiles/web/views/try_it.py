"""Try it: be an agent's user for a moment, and see both sides."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import Http404, HttpResponse
from django.shortcuts import render, resolve_url
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from profiles.access.reach import Access, afresh, on_try_it
from profiles.errors import Refusal
from profiles.index.opened import CURRENT
from profiles.language.secrets import without_secrets
from profiles.learning.pipeline import learn
from profiles.learning.sandbox import SAMPLE, clear_sandbox, load_sample, sandbox_of
from profiles.llm.replies import reply
from profiles.memory.history.outcomes import watching
from profiles.memory.reading.conversations import notes_of
from profiles.memory.reading.memories import memories_of
from profiles.memory.writing.turns import Message
from profiles.models import Agent
from profiles.recall.context import compose, recall
from profiles.recall.omissions import omissions
from profiles.recall.situation import Situation
from profiles.web.pages import (
    INVALID,
    PageRequest,
    done,
    person_page,
    query_behind,
    require_form,
    search_in,
    searching_for,
)
from profiles.web.try_it_forms import AskForm, PreviewForm, SayForm

LATEST = 6


def if_offered(view: Callable[[PageRequest], HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def page(request: PageRequest) -> HttpResponse:
        if not settings.PREFSITE_TRY_IT:
            raise Http404
        return view(request)

    return person_page(page)


@require_safe
@if_offered
def try_it(request: PageRequest) -> HttpResponse:
    return _show(request)


@require_POST
@if_offered
def say(request: PageRequest) -> HttpResponse:
    form = SayForm(request.POST)
    if not form.is_valid():
        return _show(request, say_form=form)
    message = form.cleaned_data["message"]
    with watching(request.access) as outcome:
        learnt = learn(on_try_it(request.access), [Message("user", message)])
    request.access, message = afresh(request.access), without_secrets(message)
    access = on_try_it(request.access)
    prompt = recall(access, query=message).prompt
    try:
        answer, failure = reply(access, message=message, prompt=prompt), ""
    except Refusal as refusal:  # what was learnt is kept, so it is still shown
        answer, failure = None, refusal.message
    forgotten = [note for note in notes_of(request.access) if note.id in learnt.forgotten]
    exchange = {"learnt": learnt, "outcome": outcome, "forgotten_notes": forgotten, "prompt": prompt}
    return _show(request, message=message, reply=answer, failure=failure, **exchange)


@require_POST
@if_offered
def ask(request: PageRequest) -> HttpResponse:
    form = PreviewForm(request.access, request.POST)
    if not form.is_valid():
        return _show(request, ask_form=form)
    return searching_for(request, "try-it", {name: without_secrets(form[name].data or "") for name in form.fields})


@require_form
@if_offered
def sandbox(request: PageRequest) -> HttpResponse:
    access, form = sandbox_of(request.access), AskForm(request.POST if request.method == "POST" else None)
    context = {
        "sample": SAMPLE,
        "is_loaded": access.profile.has_memory,
        "memories": memories_of(access, statuses=CURRENT)[::-1],
        "ask_form": form,
        "in_sandbox": True,
    } | (_preview(access, **form.cleaned_data) if form.is_valid() else {})
    return render(request, "try_it/sandbox.html", context, status=INVALID if form.errors else 200)


@require_POST
@if_offered
def load(request: PageRequest) -> HttpResponse:
    load_sample(request.access)
    return done(request, _("The sample is loaded."), to=resolve_url("sandbox"))


@require_POST
@if_offered
def clear(request: PageRequest) -> HttpResponse:
    clear_sandbox(request.access)
    return done(request, _("The sandbox is empty."), to=resolve_url("sandbox"))


def _preview(person: Access, *, query: str, agent: Agent | None = None, scene: str = "") -> dict[str, Any]:
    situation = Situation(on_try_it(person, agent), query, scene=scene)
    block = compose(situation)
    return {"preview": block, "omissions": omissions(situation, block), "is_revoked": situation.access.is_revoked}


def _show(request: PageRequest, **shown: Any) -> HttpResponse:
    """The question that was last asked is in the address, so its preview is worked out afresh after any change."""
    access = request.access
    latest = sorted(memories_of(access, statuses=CURRENT), key=lambda memory: memory.updated_at, reverse=True)
    context: dict[str, Any] = {
        "say_form": SayForm(),
        "ask_form": PreviewForm(access, search_in(request, query_behind(request)) or None),
        "memories": latest[:LATEST],
        "back": f"{resolve_url('try-it')}?{query_behind(request).urlencode()}".removesuffix("?"),
    } | shown
    if context["ask_form"].is_valid():
        context |= _preview(access, **context["ask_form"].cleaned_data)
    is_refused = any(shown[name].errors for name in ("say_form", "ask_form") if name in shown)
    return render(request, "try_it/page.html", context, status=INVALID if is_refused else 200)
