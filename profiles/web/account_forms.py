"""allauth's forms in this site's manner, and the address that a reset goes to."""

from typing import Any

from allauth.account import forms as accounts
from allauth.account.models import EmailAddress
from django import forms
from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from profiles.access.retractions import record_account
from profiles.access.tokens import suspend_tokens
from profiles.web.forms import PASSWORD_HELP, PageForm

HELP = {"password1": PASSWORD_HELP}
EMAIL_HELP = _("Only for resetting your password. Whoever reads this mailbox can get into your memory.")


class AccountForm(forms.Form):
    template_name = PageForm.template_name

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        for name, field in self.fields.items():
            field.help_text = HELP.get(name, "")
            field.widget.attrs.pop("placeholder", None)


class SignInForm(AccountForm, accounts.LoginForm):
    pass


class SignUpForm(AccountForm, accounts.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].help_text = EMAIL_HELP
        if not settings.EMAIL_HOST:
            del self.fields["email"]


class ChangePasswordForm(AccountForm, accounts.ChangePasswordForm):
    pass


class AskForResetForm(AccountForm, accounts.ResetPasswordForm):
    pass


class ResetPasswordForm(AccountForm, accounts.ResetPasswordKeyForm):
    @transaction.atomic
    def save(self) -> None:
        super().save()
        suspend_tokens(self.user)


class PasswordForm(AccountForm, accounts.ReauthenticateForm):
    pass


class EmailForm(PasswordForm):
    email = forms.EmailField(
        label=_("Email address"), required=False, max_length=254, widget=forms.EmailInput({"autocomplete": "email"})
    )
    field_order = ["email", "password"]

    @transaction.atomic
    def save(self) -> EmailAddress | None:
        """Returns the address, if it has yet to be confirmed."""
        self.user.email = self.cleaned_data["email"].lower()
        self.user.save(update_fields=["email"])
        record_account(self.user)
        EmailAddress.objects.filter(user=self.user).exclude(email=self.user.email).delete()
        if not self.user.email:
            return None
        address = EmailAddress.objects.get_or_create(user=self.user, email=self.user.email, primary=True)[0]
        return None if address.verified else address
