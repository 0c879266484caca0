"""Ask which to keep, where a setting in a file differs from the person's own."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from profiles.memory.reading.names import KINDS, REACHES, SECTIONS
from profiles.transfer.settings import Difference

LABELS = {
    "learning_paused": gettext_lazy("Pause all learning"),
    "ask_first": gettext_lazy("Ask me before remembering"),
    "never_remember": gettext_lazy("Never remember “%(entry)s”"),
    "transcript_days": gettext_lazy("Days to keep transcripts"),
    "keeps_lines": gettext_lazy("Keep notes of conversations"),
    "note_days": gettext_lazy("Days to keep notes"),
    "notes": gettext_lazy("Notes of conversations"),
    "allows_llm": gettext_lazy("Let a language model help"),
    "may_read": gettext_lazy("Read my memory"),
    "may_write": gettext_lazy("Add to my memory"),
    "barred_sections": gettext_lazy("Keep the section “%(entry)s” from it"),
    "barred_scenes": gettext_lazy("Keep the scene “%(entry)s” from it"),
    "sensitive": gettext_lazy("Sensitive things, such as health, money and beliefs"),
    "kinds": "%(entry)s",
    "default_scene": gettext_lazy("Default scene"),
    "revoked": gettext_lazy("Revoked"),
}
ASK_FIRST = {
    "never": gettext_lazy("Never ask"),
    "sensitive": gettext_lazy("Sensitive things"),
    "always": gettext_lazy("Everything"),
}
SENSITIVE = {
    "heard": gettext_lazy("Only those that I told it"),
    "all": gettext_lazy("All of them"),
    "none": gettext_lazy("None of them"),
}
NOTES = {
    "heard": gettext_lazy("Only of those with it"),
    "all": gettext_lazy("Of those with other assistants too"),
    "none": gettext_lazy("None, and keep none of those with it"),
}
WORDS: dict[str, dict[Any, Any]] = {
    "notes": NOTES,
    "ask_first": ASK_FIRST,
    "sensitive": SENSITIVE,
    "barred_sections": SECTIONS,
    "kinds": KINDS | REACHES,
}


def field_for(difference: Difference, agent_name: str | None) -> forms.ChoiceField:
    words = WORDS.get(difference.field, {})
    label = str(LABELS[difference.field]) % {"entry": words.get(difference.entry, difference.entry)}
    return forms.ChoiceField(
        label=_("%(key)s: %(value)s") % {"key": agent_name, "value": label} if agent_name else label,
        help_text=_warning(difference),
        choices={
            "held": _("As it is now: %(value)s") % {"value": _worded(difference.held, words)},
            "file": _("In the file: %(value)s") % {"value": _worded(difference.in_file, words)},
        },
        initial="file" if difference.is_taken else "held",
        required=False,
        widget=forms.RadioSelect,
    )


def _worded(value: Any, words: dict[Any, Any]) -> str:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    return _("Not set") if value == "" else str(words.get(value, value))


def _warning(difference: Difference) -> str:
    if difference.field == "transcript_days" and difference.in_file < difference.held:
        return _("Taking the file's deletes the transcripts that are older than that.")
    if difference.field == "keeps_lines" and difference.held:
        return _("Taking the file's deletes the notes.")
    if difference.field == "note_days" and difference.in_file < difference.held:
        return _("Taking the file's deletes the notes that are older than that.")
    return ""
