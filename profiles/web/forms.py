from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib.auth.forms import BaseUserCreationForm
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from profiles.errors import Invalid, Refusal
from profiles.index.opened import Sharing
from profiles.memory.writing.remembering import SharingNeeded
from profiles.models import User

LONGEST_NAME = 100
PASSWORD_HELP = _("At least 8 characters, and not a common one.")


class PageForm(forms.Form):
    template_name = "form.html"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""

    def refuse(self, refusal: Refusal) -> None:
        field = getattr(refusal, "field", None)
        self.add_error(field if field in self.fields else None, refusal.message)

    def submit(self, operation: Callable[..., object]) -> bool:
        """Calls it with the cleaned fields. Whether that worked; if not, the form says why."""
        if self.is_valid():
            try:
                operation(**self.cleaned_data)
            except Invalid as refusal:
                self.refuse(refusal)
        return self.is_valid()


class SharingForm(PageForm):
    """Asks who may see it, but only once the words turn out to be sensitive."""

    sharing = forms.TypedChoiceField(
        label=_("Who may see it"),
        choices=[(Sharing.ALL.value, _("All my assistants")), (Sharing.NONE.value, _("Only me"))],
        coerce=Sharing,
        empty_value=None,
        required=False,
        widget=forms.HiddenInput,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["sharing"] = self.fields.pop("sharing")  # after the words that it is about

    def refuse(self, refusal: Refusal) -> None:
        if isinstance(refusal, SharingNeeded):
            field: Any = self.fields["sharing"]
            field.widget = forms.RadioSelect(choices=field.choices)
        super().refuse(refusal)


def line(example: str | Promise = "", **attributes: str) -> forms.TextInput:
    """The browser is told not to keep what is typed here."""
    return forms.TextInput({"placeholder": example or False, "autocomplete": "off", **attributes})


class FirstAccountForm(BaseUserCreationForm):  # type: ignore[type-arg]
    template_name = "form.html"

    class Meta:
        model = User
        fields = ["username"]
        help_texts = {"username": ""}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].help_text = ""
