"""The forms of My assistant."""

from collections.abc import Iterator, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from profiles.conf import known_keys
from profiles.errors import Invalid
from profiles.memory.reading.known_keys import KeyInForce
from profiles.memory.reading.names import CATEGORIES, INTENTS, LANGUAGES, key_name, value_name
from profiles.memory.writing.preferences import clean_setting
from profiles.memory.writing.remembering import LONGEST_MEMORY
from profiles.web.forms import LONGEST_NAME, PageForm, SharingForm, line
from profiles.web.memory_forms import ScenesField

SCENES = "only/in"
"""No key has a slash in its name."""


class KeysForm(PageForm):
    """One category's keys. It knows what it showed, so that saving one sets no other."""

    def __init__(self, category: str, choices: Mapping[str, KeyInForce], data: Mapping[str, Any] | None = None) -> None:
        super().__init__(data, prefix=category)
        self.category, self.title = category, CATEGORIES.get(category, category)
        named = {name.removeprefix(f"{category}/"): choice for name, choice in choices.items()}
        self.keys = {key: choice for key, choice in named.items() if key != choice.name}
        self.fields = {key: _field(choice) for key, choice in self.keys.items()}
        if category != "ui":  # the pages follow only the look that holds everywhere
            self.fields[SCENES] = ScenesField()
            self.fields[SCENES].label = _("Change it only in these scenes")

    @property
    def rows(self) -> Iterator[tuple[forms.BoundField, KeyInForce]]:
        return ((self[key], choice) for key, choice in self.keys.items())

    @property
    def scenes_field(self) -> forms.BoundField | None:
        return self[SCENES] if SCENES in self.fields else None

    @property
    def scenes(self) -> frozenset[str]:
        return frozenset(self.cleaned_data.get(SCENES, ()))

    @property
    def changes(self) -> dict[str, str]:
        """An empty value clears its key."""
        return {
            key: self.cleaned_data[key] for key in self.keys if key in self.changed_data and key in self.cleaned_data
        }

    def clean(self) -> None:
        for key, value in self.changes.items():
            try:
                if value:
                    clean_setting(self.category, key, value)
            except Invalid as refusal:
                self.add_error(key, refusal.message)


class RuleForm(SharingForm):
    prefix = "rule"

    when = forms.ChoiceField(
        label=pgettext_lazy("a rule's condition", "When"),
        choices=[("", _("I ask anything")), *INTENTS.items()],
        required=False,
    )
    topic = forms.CharField(
        label=_("and it is about"), max_length=LONGEST_NAME, required=False, widget=line(_("any topic"))
    )
    then = forms.CharField(label=_("then"), max_length=LONGEST_MEMORY, widget=line(_("list the steps first")))
    scenes = ScenesField()


class TabooForm(SharingForm):
    prefix = "taboo"

    subject = forms.CharField(label=_("Never bring up"), max_length=LONGEST_NAME, widget=line(_("my old job")))
    scenes = ScenesField()


class SceneForm(PageForm):
    prefix = "scene"

    old = forms.CharField(label=_("Rename"), strip=False, widget=forms.Select)
    new = forms.CharField(
        label=_("to"), help_text=_("The name of another scene joins the two."), max_length=LONGEST_NAME, widget=line()
    )

    def __init__(self, scenes: Mapping[str, int], data: Mapping[str, Any] | None = None) -> None:
        super().__init__(data)
        self.scenes = scenes
        self.fields["old"].widget.choices = [(scene, scene) for scene in scenes]


def _field(choice: KeyInForce) -> forms.CharField:
    held = choice.value if choice.memory else ""
    values = known_keys()[choice.name].values or (tuple(LANGUAGES) if choice.name.startswith("language/") else ())
    blank = value_name(choice.name, choice.default) or gettext("No preference")
    options = {"": blank} | {value: value_name(choice.name, value) for value in (*values, held) if value}
    return forms.CharField(
        label=key_name(choice.name),
        initial=held,
        show_hidden_initial=True,
        required=False,
        widget=forms.Select(choices=options.items()) if values else line(blank, inputmode="numeric"),
    )
