"""The operator's ids for people and conversations are personal, so every form here is posted."""

from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from profiles.access.agents import free_name
from profiles.access.reach import LONGEST_ID, as_system, profile_of
from profiles.errors import Invalid
from profiles.memory.privacy.gate import conversation_digest
from profiles.models import Disclosure, Profile

LONGEST_REASON = 300


class AuditForm(forms.Form):
    template_name = "admin/audit/form.html"
    is_repeatable = True
    """Whether it only looks."""

    def __init__(self, request: HttpRequest, carried: dict[str, Any] | None = None) -> None:
        super().__init__(request.POST if request.method == "POST" else carried or None, label_suffix="")


class ReasonForm(AuditForm):
    reason = forms.CharField(
        label=_("Reason"),
        max_length=LONGEST_REASON,
        help_text=_("The person will see your username and this reason in their access log."),
    )


class EraseForm(AuditForm):
    is_repeatable = False
    confirmed = forms.BooleanField(label=_("The person asked for this, and I know that it cannot be undone"))


class AgentForm(AuditForm):
    is_repeatable = False
    name = forms.CharField(label=_("Name"), help_text=_("People see it beside what this agent learnt."))
    portal = forms.BooleanField(
        label=_("Portal"), required=False, help_text=_("May mint sign-in links, erase and enrol.")
    )


class AgentChangeForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean_name(self) -> str:
        try:
            return free_name(self.instance, self.cleaned_data["name"])
        except Invalid as refusal:
            raise forms.ValidationError(refusal.message) from None


class PersonForm(AuditForm):
    person = forms.CharField(label=_("Person"), max_length=LONGEST_ID, strip=False)
    known_by = forms.ChoiceField(
        label=_("Known by"),
        choices=[("id", _("The operator's id for them")), ("username", _("Their password account's username"))],
    )
    profile: Profile

    def clean(self) -> None:
        if self.errors or not (person := self.cleaned_data["person"]):
            return
        if self.cleaned_data["known_by"] == "id":
            self.profile = profile_of(person)
        else:
            self.profile = Profile.objects.filter(user__username=person, lookup=None).first() or Profile()
        if self.profile._state.adding:
            self.add_error("person", _("Nothing is kept about this person."))


class WhyForm(PersonForm):
    day = forms.DateField(label=_("Date"), required=False, widget=forms.DateInput({"type": "date"}))
    conversation_id = forms.CharField(label=_("Conversation id"), max_length=LONGEST_ID, required=False, strip=False)
    context_id = forms.UUIDField(
        label=_("Or a context id"),
        required=False,
        help_text=_("The id that the agent got with it. It is enough alone."),
    )

    def __init__(self, request: HttpRequest, carried: dict[str, Any]) -> None:
        super().__init__(request, carried)
        self.fields["day"].help_text = _("In the time zone %(zone)s.") % {"zone": timezone.get_current_timezone_name()}
        self.fields["person"].required = False

    def clean(self) -> None:
        super().clean()
        if not (self.errors or self.cleaned_data["person"] or self.cleaned_data["context_id"]):
            self.add_error("person", _("Give a person, or a context id."))

    def contexts(self) -> QuerySet[Disclosure]:
        """Newest first."""
        given = self.cleaned_data
        wanted: dict[str, Any] = {"id": given["context_id"], "at__date": given["day"]}
        if given["person"]:
            wanted["profile"] = self.profile
            if given["conversation_id"] and self.profile.has_memory:
                wanted["conversation"] = conversation_digest(as_system(self.profile), given["conversation_id"])
        contexts = Disclosure.objects.filter(route=Disclosure.Route.CONTEXT).select_related("agent").order_by("-at")
        return contexts.filter(**{name: value for name, value in wanted.items() if value})
