from collections.abc import Collection, Hashable, Mapping
from dataclasses import asdict
from typing import Any

from django import forms
from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.utils.translation import gettext_lazy as _

from profiles.index.opened import Sharing
from profiles.llm.endpoint import endpoint_name
from profiles.models.details import Privacy
from profiles.transfer.document import MOST_DAYS, MOST_NOTE_DAYS
from profiles.transfer.previewing import Entry, Preview
from profiles.transfer.surveying import Choice
from profiles.web.difference_fields import ASK_FIRST, field_for
from profiles.web.forms import PageForm

LONGEST_SUBJECT = 100
MOST_SUBJECTS = 50
MOST_TICKS = 500
MOST_DIFFERENCES = 300
"""Together, well inside the number of fields that Django takes in one request."""
COMMON_SUBJECTS = {
    "my health": _("My health"),
    "my money": _("My money"),
    "my children": _("My children"),
    "my love life": _("My love life"),
    "where I live": _("Where I live"),
    "my work": _("My work"),
    "my religion": _("My religion"),
    "my politics": _("My politics"),
}


class PrivacyForm(PageForm):
    ask_first = forms.ChoiceField(
        label=_("Ask me before remembering"),
        help_text=_("What is waiting for your answer is under Questions, and no agent is told it."),
        choices=ASK_FIRST,
        widget=forms.RadioSelect,
    )
    common_subjects = forms.MultipleChoiceField(
        label=_("Never remember"), choices=COMMON_SUBJECTS, required=False, widget=forms.CheckboxSelectMultiple
    )
    never_remember = forms.CharField(
        label=_("Other topics never to remember"),
        help_text=_("One a line, or with commas between."),
        required=False,
        widget=forms.Textarea({"rows": 3, "placeholder": _("For example: my divorce")}),
    )
    transcript_days = forms.IntegerField(
        label=_("Days to keep transcripts"),
        help_text=_("Your own messages, encrypted and without secrets. 0 keeps none, and deletes any that are kept."),
        min_value=0,
        max_value=MOST_DAYS,
    )
    keeps_lines = forms.BooleanField(
        label=_("Keep notes of conversations"),
        help_text=_(
            "Events, plans, decisions and problems in your own words, and what an assistant recommended. "
            "Switching this off deletes the notes."
        ),
        required=False,
    )
    note_days = forms.IntegerField(
        label=_("Days to keep notes"), help_text=_("Older ones are deleted."), min_value=1, max_value=MOST_NOTE_DAYS
    )
    allows_llm = forms.BooleanField(label=_("Let a language model help"), required=False)

    def __init__(self, *args: Any, privacy: Privacy) -> None:
        others = "\n".join(phrase for phrase in privacy.never_remember if phrase not in COMMON_SUBJECTS)
        subjects = {"common_subjects": privacy.never_remember, "never_remember": others}
        super().__init__(*args, initial=asdict(privacy) | subjects)
        if name := endpoint_name():
            explanation = _("What you say and what the assistant replies are sent, without secrets, to %(name)s.")
            self.fields["allows_llm"].help_text = explanation % {"name": name}
        else:
            del self.fields["allows_llm"]

    def clean_never_remember(self) -> list[str]:
        typed = filter(None, map(str.strip, self.cleaned_data["never_remember"].splitlines()))
        subjects = [*dict.fromkeys([*self.cleaned_data.pop("common_subjects", ()), *typed])]
        if len(subjects) > MOST_SUBJECTS or any(len(subject) > LONGEST_SUBJECT for subject in subjects):
            limits = {"most": MOST_SUBJECTS, "longest": LONGEST_SUBJECT}
            raise forms.ValidationError(_("At most %(most)d topics, of %(longest)d characters each.") % limits)
        return subjects


class SubjectForm(PageForm):
    phrase = forms.CharField(
        label=_("Forget everything about"),
        max_length=LONGEST_SUBJECT,
        widget=forms.TextInput({"placeholder": _("a person, a place, my health"), "autocomplete": "off"}),
    )


class TickForm(PageForm):
    """A list to untick. Past the first few hundred, one box stands for all the rest."""

    ticked = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple({"class": "ticks"}))
    rest = forms.BooleanField(required=False)

    def __init__(self, *args: Any, legend: str, items: Mapping[Any, str], unticked: Collection[Any] = ()) -> None:
        self._keys = list(items)
        listed, rest = self._keys[:MOST_TICKS], self._keys[MOST_TICKS:]
        initial = {"ticked": [key for key in listed if key not in unticked], "rest": set(unticked).isdisjoint(rest)}
        super().__init__(*args, initial=initial)
        fields: dict[str, Any] = self.fields
        fields["ticked"].label, fields["ticked"].choices = legend, {key: items[key] for key in listed}
        fields["rest"].label = _("And %(count)d more") % {"count": len(rest)}
        for name, keys in (("ticked", listed), ("rest", rest)):
            if not keys:
                del fields[name]

    def chosen(self) -> frozenset[Any]:
        ticked = set(self.cleaned_data.get("ticked", ()))
        rest: list[Hashable] = self._keys[MOST_TICKS:] if self.cleaned_data.get("rest") else []
        return frozenset([*(key for key in self._keys if str(key) in ticked), *rest])


class ImportForm(TickForm):
    user_id = forms.ChoiceField(label=_("This file holds several people. Which are you?"), widget=forms.RadioSelect)
    sharing = forms.ChoiceField(
        label=_("Who may see anything sensitive in it, and the notes of its conversations?"),
        choices={Sharing.ALL.value: _("All my assistants"), Sharing.NONE.value: _("Only me")},
        widget=forms.RadioSelect,
    )

    def __init__(self, *args: Any, preview: Preview, is_unticked: bool = False) -> None:
        is_shared = len(preview.user_ids) > 1
        items = {entry.number: _described(entry, is_shared) for entry in preview.entries if not entry.is_known}
        super().__init__(
            *args, legend=str(_("Untick what you do not want")), items=items, unticked=items if is_unticked else ()
        )
        fields: dict[str, Any] = self.fields
        fields["user_id"].choices = {user_id: user_id for user_id in preview.user_ids}
        for name, is_needed in (("user_id", is_shared), ("sharing", preview.asks_sharing)):
            if not is_needed:
                del fields[name]
        self._differences = {
            each.name: field_for(each, preview.agent_names.get(each.agent_id))
            for each in preview.differences[:MOST_DIFFERENCES]
        }
        fields.update(self._differences)

    def choice(self) -> Choice:
        chosen = self.cleaned_data
        picks = {name: chosen[name] == "file" for name in self._differences if chosen[name]}
        return Choice(self.chosen(), chosen.get("user_id"), Sharing(chosen.get("sharing", Sharing.HEARD)), picks)


def _described(entry: Entry, is_shared: bool) -> str:
    if entry.kind != "conversation":
        return f"{entry.text} ({entry.user_id})" if is_shared and entry.user_id else entry.text
    has_title = not entry.text.startswith(entry.opening.removesuffix("…"))
    parts = [
        _("Conversation: %(title)s") % {"title": entry.text},
        date_format(localtime(entry.at)) if entry.at else "",
        f"“{entry.opening}”" if has_title else "",
    ]
    return " · ".join(filter(None, parts))
