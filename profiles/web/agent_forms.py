from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from profiles.access.tokens import DEFAULT_SCOPES
from profiles.memory.reading.names import KINDS, REACHES, SECTIONS
from profiles.models import Scope
from profiles.models.details import Grant
from profiles.web.difference_fields import NOTES, SENSITIVE
from profiles.web.forms import PageForm

SCOPES = {
    Scope.READ: _("Read my memory"),
    Scope.WRITE: _("Add to it"),
    Scope.DELETE: _("Delete from it"),
    Scope.EXPORT: _("Export all of it"),
}


class AllowanceForm(PageForm):
    rights = forms.TypedMultipleChoiceField(
        label=_("It may"), choices=SCOPES, coerce=Scope, required=False, widget=forms.CheckboxSelectMultiple
    )
    default_scene = forms.CharField(
        label=_("Default scene"),
        help_text=_("Optional. Used when it names none, such as “work” for a code editor."),
        max_length=100,
        required=False,
    )

    def clean_rights(self) -> list[Scope]:
        """Or an export would be empty, and a backup that holds nothing would look like a good one."""
        rights: list[Scope] = self.cleaned_data["rights"]
        if Scope.READ not in rights and (Scope.DELETE in rights or Scope.EXPORT in rights):
            raise forms.ValidationError(_("To delete or export, it must also be able to read."))
        return rights


class TokenForm(AllowanceForm):
    name = forms.CharField(
        label=_("Which tool is it for?"),
        help_text=_("This site's admins can see the name."),
        max_length=100,
        widget=forms.TextInput({"placeholder": _("Code editor"), "autocomplete": "off"}),
    )
    field_order = ["name"]

    def __init__(self, *args: Any) -> None:
        super().__init__(*args, initial={"rights": list(DEFAULT_SCOPES)})


class GrantForm(AllowanceForm):
    barred_sections = forms.MultipleChoiceField(
        label=_("Keep these sections from it"), choices=SECTIONS, required=False, widget=forms.CheckboxSelectMultiple
    )
    barred_scenes = forms.MultipleChoiceField(
        label=_("Keep these scenes from it"), required=False, widget=forms.CheckboxSelectMultiple
    )
    sensitive = forms.ChoiceField(
        label=_("Sensitive things, such as health, money and beliefs"),
        choices=SENSITIVE,
        widget=forms.RadioSelect,
    )
    notes = forms.ChoiceField(label=_("Notes of conversations"), choices=NOTES, widget=forms.RadioSelect)
    field_order = ["rights", "sensitive", "notes", "barred_sections", "barred_scenes"]

    def __init__(self, *args: Any, grant: Grant, scopes: list[str] | None, scenes: Iterable[str]) -> None:
        """A personal token's rights are its `scopes`. Any other agent has none, and reads or writes by its grant."""
        granted = {Scope.READ: grant.may_read, Scope.WRITE: grant.may_write}
        rights = [scope for scope in scopes or granted if granted.get(Scope(scope), True)]
        super().__init__(*args, initial=asdict(grant) | {"rights": rights})
        self._kinds = grant.kinds
        fields: dict[str, Any] = self.fields
        if exceptions := [f"{KINDS[kind]}: {REACHES[reach]}" for kind, reach in grant.kinds.items() if kind in KINDS]:
            fields["sensitive"].help_text = _("Except, as set under Who knows what: %(list)s") % {
                "list": "; ".join(exceptions)
            }
        if scopes is None:
            fields["rights"].choices = {scope: SCOPES[scope] for scope in granted}
        fields["barred_scenes"].choices = {scene: scene for scene in sorted({*scenes, *grant.barred_scenes})}
        if not fields["barred_scenes"].choices:
            del fields["barred_scenes"]

    def grant(self) -> Grant:
        chosen = dict(self.cleaned_data)
        rights = chosen.pop("rights")
        # A grant's right to write covers deleting. A token's own scopes tell the two apart.
        may_write = Scope.WRITE in rights or Scope.DELETE in rights
        return Grant(may_read=Scope.READ in rights, may_write=may_write, kinds=self._kinds, **chosen)
