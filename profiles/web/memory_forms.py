"""The forms of My memory, and of one memory."""

import re
from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from profiles.access.reach import Access
from profiles.index.opened import Kind, OpenMemory, Sharing
from profiles.memory.reading.names import ROLES, SECTIONS, agent_name, is_bare_setting, name_of, role_of
from profiles.memory.reading.portrait import Part
from profiles.memory.reading.searching import INFERRED, teachers_of
from profiles.memory.writing.people_and_pets import Companion
from profiles.memory.writing.remembering import LONGEST_MEMORY
from profiles.memory.writing.scenes import scenes_of
from profiles.memory.writing.switching import Switch
from profiles.models import Source, Status
from profiles.web.forms import LONGEST_NAME, PageForm, SharingForm, line

MOST_SCENES = 20
PAGE = 30
ANY = ("", _("Any"))
DELETE, DELETE_FOR_GOOD, CANCEL = "delete", "delete-for-good", "cancel"


class ScenesField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(
            label=_("Only in these scenes"),
            help_text=_("Such as work or study, with commas between them. Leave it empty for everywhere."),
            required=False,
            widget=line(),
        )

    def prepare_value(self, value: str | frozenset[str] | None) -> str | None:
        return ", ".join(sorted(value)) if isinstance(value, frozenset) else value

    def clean(self, value: str | None) -> frozenset[str]:
        scenes = frozenset(filter(None, map(str.strip, re.split("[,，、]", super().clean(value)))))
        if len(scenes) > MOST_SCENES or any(len(scene) > LONGEST_NAME for scene in scenes):
            limits = {"scenes": MOST_SCENES, "length": LONGEST_NAME}
            raise ValidationError(_("At most %(scenes)d scenes, of %(length)d characters each."), params=limits)
        return scenes


class AddForm(SharingForm):
    text = forms.CharField(
        label=_("What should assistants know?"), max_length=LONGEST_MEMORY, widget=line(_("I cycle to work"))
    )


class EditForm(SharingForm):
    text = forms.CharField(
        label=_("What it says"), max_length=LONGEST_MEMORY, widget=forms.Textarea({"rows": 2, "autofocus": True})
    )
    scenes = ScenesField()

    def __init__(self, memory: OpenMemory, data: Mapping[str, Any] | None) -> None:
        initial = {"text": memory.text, "scenes": memory.content.scenes}
        super().__init__(data, initial=initial, auto_id=f"edit-{memory.id}-%s")
        if is_bare_setting(memory):  # other words would no longer set the key, so it is set again instead
            del self.fields["text"]
            self.fields["scenes"].widget.attrs["autofocus"] = True

    def clean_scenes(self) -> frozenset[str] | None:
        """Left as they were shown, they stay as they are, even one with a comma in its name."""
        is_untouched = self.data.get("scenes") == self.fields["scenes"].prepare_value(self.initial["scenes"])
        return None if is_untouched else self.cleaned_data["scenes"]


class AudienceForm(PageForm):
    sharing = forms.TypedChoiceField(
        label=_("Who may see it"),
        choices=[
            (Sharing.ALL.value, _("All my assistants")),
            (Sharing.HEARD.value, _("It is sensitive: only those that I told, or that I trust with sensitive things")),
            (Sharing.NONE.value, _("Only me")),
        ],
        coerce=Sharing,
        widget=forms.RadioSelect,
    )


class SearchForm(PageForm):
    """A scene or an agent that is no longer on offer finds nothing, which is no error."""

    query = forms.CharField(
        label=_("Search my memory"),
        max_length=LONGEST_NAME,
        required=False,
        strip=False,
        widget=line(_("Words, or a subject"), type="search"),
    )
    section = forms.ChoiceField(
        label=_("Section"), choices=[("", _("All")), *SECTIONS.items()], required=False, widget=forms.RadioSelect
    )
    part = forms.ChoiceField(label=_("About"), choices=[ANY, *Part.choices], required=False)
    status = forms.ChoiceField(label=_("Status"), choices=[("", _("Current")), *Status.choices], required=False)
    scene = forms.CharField(label=_("Scene"), required=False, strip=False, widget=forms.Select)
    source = forms.ChoiceField(
        label=_("Source"),
        choices=[
            ANY,
            (Source.PERSON.value, _("I wrote it")),
            (Source.SPEECH.value, _("I said it")),
            (INFERRED, _("Inferred")),
            (Source.AGENT.value, _("An assistant's note")),
            (Source.TOOL.value, _("From a tool")),
            (Source.IMPORT.value, _("Imported")),
        ],
        required=False,
    )
    agent = forms.CharField(label=_("Agent"), required=False, widget=forms.Select)
    kind = forms.ChoiceField(
        label=_("Kind"),
        choices=[ANY, (Kind.FACT, _("Facts")), (Kind.PREFERENCE, _("Preferences")), (Kind.RULE, _("Rules"))],
        required=False,
    )

    def __init__(self, access: Access, data: Mapping[str, Any]) -> None:
        super().__init__(data, auto_id="search-%s")
        for field in self.filters:  # the page has them outside the form's element
            field.field.widget.attrs["form"] = "search"
        self.fields["scene"].widget.choices = [ANY, *((scene, scene) for scene in scenes_of(access))]
        self.fields["agent"].widget.choices = [
            ANY,
            *((id, agent_name(name)) for id, name in teachers_of(access).items()),
        ]

    @property
    def filters(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in ("query", "section")]

    @property
    def is_filtered(self) -> bool:
        return any(field.value() for field in self.filters)


class TickedField(forms.Field):
    widget = forms.MultipleHiddenInput
    default_error_messages = {"required": _("Tick at least one memory first.")}

    def to_python(self, value: list[str] | None) -> list[UUID]:
        if len(value or ()) > PAGE:
            raise ValidationError(_("Tick at most %(limit)d memories."), params={"limit": PAGE})
        return [*dict.fromkeys(map(forms.UUIDField().clean, value or ()))]


class ManyForm(PageForm):
    ticked = TickedField()
    how = forms.ChoiceField(choices=[(how, how) for how in (*Switch, DELETE, DELETE_FOR_GOOD, CANCEL)])


class WordsForm(PageForm):
    query = forms.CharField(
        label=_("Search my conversations"),
        max_length=LONGEST_NAME,
        required=False,
        strip=False,
        widget=line(_("Search my conversations"), type="search"),
    )


class RenameForm(PageForm):
    name = forms.CharField(label=_("Name"), max_length=LONGEST_NAME, required=False, widget=line())
    role = forms.ChoiceField(label=_("Who they are to me"), choices=ROLES)

    def __init__(self, companion: Companion, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(data, initial={"name": companion.subject.name, "role": companion.subject.role or "someone"})


class JoinForm(PageForm):
    other = forms.TypedChoiceField(label=_("The same as"), coerce=UUID)

    def __init__(self, others: list[Companion], data: Mapping[str, Any] | None = None) -> None:
        super().__init__(data)
        other: Any = self.fields["other"]
        other.choices = [("", _("Choose…"))] + [
            (each.id, f"{each.subject.name} ({role_of(each.subject)})" if each.subject.name else name_of(each.subject))
            for each in others
        ]
