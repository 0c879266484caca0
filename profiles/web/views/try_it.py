"""Try it: be an agent's user for a moment, and see both sides."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from profiles.access.reach import on_try_it
from profiles.index.opened import CURRENT
from profiles.learning.conversations import learn
from profiles.learning.turns import Message
from profiles.memory.reading import memories_of
from profiles.recall.context import recall
from profiles.web.forms import AskForm, SayForm
from profiles.web.pages import INVALID, PageRequest, person_page

LATEST = 8


@require_safe
@person_page
def try_it(request: PageRequest) -> HttpResponse:
    return _show(request, "try_it/page.html")


@require_POST
@person_page
def say(request: PageRequest) -> HttpResponse:
    form = SayForm(request.POST)
    if not form.is_valid():
        return _show(request, "try_it/say.html", say_form=form, status=INVALID)
    learnt = learn(on_try_it(request.access), [Message("user", form.cleaned_data["message"])])
    return _show(request, "try_it/say.html", learnt=learnt)


@require_POST
@person_page
def ask(request: PageRequest) -> HttpResponse:
    form = AskForm(request.POST)
    if not form.is_valid():
        return _show(request, "try_it/ask.html", ask_form=form, status=INVALID)
    context = recall(on_try_it(request.access), query=form.cleaned_data["query"])
    return _show(request, "try_it/ask.html", ask_form=form, context=context)


def _show(request: PageRequest, fragment: str, *, status: int = 200, **shown: Any) -> HttpResponse:
    latest = sorted(memories_of(request.access, statuses=CURRENT), key=lambda memory: memory.updated_at, reverse=True)
    context = {"say_form": SayForm(), "ask_form": AskForm(), "memories": latest[:LATEST], "back": "try-it"} | shown
    return render(request, fragment if request.htmx else "try_it/page.html", context, status=status)
