"""My assistant: settings, rules, taboos, habits, scenes and recommendations."""

from collections.abc import Callable
from functools import partial
from typing import Any
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import render, resolve_url
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from profiles.access.reach import Access
from profiles.behaviour.patterns import grounds_of, patterns_of
from profiles.index.opened import CURRENT, OpenMemory, Sharing
from profiles.language.rules import Rule
from profiles.memory.history.outcomes import watching
from profiles.memory.reading import recommendations
from profiles.memory.reading.known_keys import keys_in_force
from profiles.memory.reading.memories import memories_of
from profiles.memory.reading.names import CATEGORIES
from profiles.memory.writing import switching
from profiles.memory.writing.preferences import set_preference, withdraw_preference
from profiles.memory.writing.rules import add_rule
from profiles.memory.writing.scenes import rename_scene, scenes_of
from profiles.memory.writing.switching import Switch
from profiles.recall.ineffective import idle_among
from profiles.web.assistant_forms import KeysForm, RuleForm, SceneForm, TabooForm
from profiles.web.pages import INVALID, PageRequest, done, person_page

MOST_LISTED = 20


@require_safe
@person_page
def assistant(request: PageRequest) -> HttpResponse:
    return render(request, "assistant/page.html", _everything(request.access))


@require_POST
@person_page
def set_keys(request: PageRequest, category: str) -> HttpResponse:
    access = request.access
    if not (form := KeysForm(category, keys_in_force(access), request.POST)).keys:
        raise Http404
    if not form.is_valid():
        return _refuse(
            request, keys_forms=[form if each.category == category else each for each in _keys_forms(access)]
        )
    for key, value in form.changes.items():
        if value:
            set_preference(access, category, key, value=value, scenes=form.scenes)
        else:
            withdraw_preference(access, f"{category}/{key}", scenes=form.scenes)
    return done(request, _("Saved.") if form.changes else _("Nothing was changed."))


@require_POST
@person_page
def write_rule(request: PageRequest) -> HttpResponse:
    def write(*, when: str, topic: str, then: str, scenes: frozenset[str], sharing: Sharing | None) -> None:
        add_rule(request.access, Rule(then, (when,) if when else (), topic), scenes=scenes, sharing=sharing)

    return _add(request, write, rule_form=RuleForm(request.POST))


@require_POST
@person_page
def write_taboo(request: PageRequest) -> HttpResponse:
    def write(*, subject: str, scenes: frozenset[str], sharing: Sharing | None) -> None:
        taboo = Rule(_("Never bring up %(subject)s") % {"subject": subject}, is_taboo=True)
        add_rule(request.access, taboo, scenes=scenes, sharing=sharing)

    return _add(request, write, taboo_form=TabooForm(request.POST))


@require_POST
@person_page
def toggle(request: PageRequest, id: UUID) -> HttpResponse:
    memory = switching.switch(request.access, id, Switch.RESUME if "on" in request.POST else Switch.PAUSE)
    announcement = _("Switched on.") if memory.is_active else _("Switched off.")
    return done(request, announcement)


@require_POST
@person_page
def rename(request: PageRequest) -> HttpResponse:
    form = SceneForm(scenes_of(request.access), request.POST)
    if form.submit(partial(rename_scene, request.access)):
        return done(request, _("Renamed."), to=resolve_url("assistant"))
    return _refuse(request, scene_form=form)


@require_POST
@person_page
def take(request: PageRequest, id: str) -> HttpResponse:
    setting = recommendations.recommendation(request.access, id).setting
    set_preference(request.access, setting.category, setting.key, value=setting.value)
    return done(request, _("Saved."))


@require_POST
@person_page
def dismiss(request: PageRequest, id: str) -> HttpResponse:
    recommendations.dismiss(request.access, id)
    return done(request, _("Dismissed."))


def _add(request: PageRequest, write: Callable[..., None], **forms: RuleForm | TabooForm) -> HttpResponse:
    with watching(request.access) as outcome:
        is_stored = all(form.submit(write) for form in forms.values())
    return done(request, _("Added."), replaced=outcome.replaced) if is_stored else _refuse(request, **forms)


def _refuse(request: PageRequest, **shown: Any) -> HttpResponse:
    return render(request, "assistant/page.html", _everything(request.access) | shown, status=INVALID)


def _everything(access: Access) -> dict[str, Any]:
    memories = memories_of(access, statuses=CURRENT)
    rules = [memory for memory in memories if memory.content.rule]
    habits = [memory for memory in memories if "pattern" in memory.content.metadata]
    listed = {memory.text for memory in habits}
    return {
        "idle": idle_among(access, rules + habits),
        "grounds": grounds_of(access, habits[:MOST_LISTED]),
        "recommendations": recommendations.recommendations_of(access),
        "keys_forms": _keys_forms(access),
        "rules": [memory for memory in rules if not _is_taboo(memory)],
        "taboos": list(filter(_is_taboo, rules)),
        "habits": habits,
        "noticed": [seen for seen in patterns_of(access) if not seen.applied and seen.text not in listed],
        "rule_form": RuleForm(),
        "taboo_form": TabooForm(),
        "scene_form": SceneForm(scenes_of(access)),
    }


def _keys_forms(access: Access) -> list[KeysForm]:
    choices = keys_in_force(access)
    categories = dict.fromkeys([*CATEGORIES, *(name.partition("/")[0] for name in choices)])
    return [KeysForm(category, choices) for category in categories]


def _is_taboo(memory: OpenMemory) -> bool:
    return bool(memory.content.rule and memory.content.rule.is_taboo)
