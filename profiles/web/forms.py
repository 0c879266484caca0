from typing import Any

from django import forms
from django.contrib.auth.forms import BaseUserCreationForm
from django.utils.translation import gettext_lazy as _

from profiles.errors import Refusal
from profiles.index.opened import Sharing
from profiles.memory.remembering import LONGEST_MEMORY, SharingNeeded
from profiles.models import User


class PageForm(forms.Form):
    template_name = "form.html"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""

    def refuse(self, refusal: Refusal) -> None:
        field = getattr(refusal, "field", None)
        self.add_error(field if field in self.fields else None, refusal.message)


class MemoryForm(PageForm):
    text = forms.CharField(
        label=_("What should assistants know?"), max_length=LONGEST_MEMORY, widget=forms.Textarea({"rows": 2})
    )
    sharing = forms.TypedChoiceField(
        label=_("Who may see it"),
        choices=[(Sharing.ALL.value, _("All my assistants")), (Sharing.NONE.value, _("Only me"))],
        coerce=Sharing,
        empty_value=None,
        required=False,
        widget=forms.HiddenInput,
    )

    def refuse(self, refusal: Refusal) -> None:
        if isinstance(refusal, SharingNeeded):
            field: Any = self.fields["sharing"]
            field.widget = forms.RadioSelect(choices=field.choices)
        super().refuse(refusal)


class SayForm(PageForm):
    message = forms.CharField(
        label=_("Tell an assistant about yourself"),
        max_length=LONGEST_MEMORY,
        widget=forms.TextInput({"placeholder": _("I'm vegan and I prefer short answers"), "autocomplete": "off"}),
    )


class AskForm(PageForm):
    query = forms.CharField(
        label=_("Ask it something"),
        max_length=LONGEST_MEMORY,
        widget=forms.TextInput({"placeholder": _("Where should I eat tonight?"), "autocomplete": "off"}),
    )


class FirstAccountForm(BaseUserCreationForm):  # type: ignore[type-arg]
    template_name = "form.html"

    class Meta:
        model = User
        fields = ["username"]
        help_texts = {"username": ""}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")
        self.fields["password2"].help_text = ""
