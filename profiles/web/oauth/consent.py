"""The page on which a person lets an app in."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit

from allauth.idp.oidc.models import Client
from allauth.idp.oidc.views import AuthorizationView
from csp.decorators import csp_replace
from django import forms
from django.core import signing
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.template.response import TemplateResponse
from django.utils.http import urlencode
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from profiles.access.connections import connect_app, connected_app, mcp_address
from profiles.access.tokens import DEFAULT_SCOPES, require_offered
from profiles.errors import Invalid
from profiles.models import Scope
from profiles.web.agent_forms import SCOPES, AllowanceForm
from profiles.web.oauth.addresses import Destination, destination_of
from profiles.web.pages import PageRequest, person_page, require_form

PARAMETERS = ("response_type", "client_id", "redirect_uri", "state", "code_challenge", "code_challenge_method")
SALT = "oauth-consent"
LONGEST_NAME, LONGEST_HOST = 40, 55  # together they fit an agent's name


@dataclass(frozen=True)
class App:
    client_id: str
    claimed_name: str
    destination: Destination

    @property
    def agent_name(self) -> str:
        """With its destination, so that it cannot pass for another agent. A host's end is what says whose it is."""
        place = (self.destination.host or self.destination.scheme)[-LONGEST_HOST:]
        return f"{self.claimed_name} ({place})" if self.claimed_name else place


class ConsentForm(AllowanceForm):
    request = forms.CharField(widget=forms.HiddenInput)
    app = forms.CharField(widget=forms.HiddenInput)
    default_scene = None  # type: ignore[assignment]

    def __init__(self, *, user: Any, requested_scopes: list[str], **arguments: Any) -> None:
        super().__init__(**arguments)
        self._scopes = requested_scopes
        rights: Any = self.fields["rights"]
        rights.choices = {scope: label for scope, label in SCOPES.items() if scope != Scope.EXPORT}  # no tool exports

    def clean(self) -> dict[str, Any]:
        """`scopes` is OAuth's one scope, which allauth reads. The rights are the agent's."""
        return self.cleaned_data | {"scopes": self._scopes}


class Consent(AuthorizationView):
    form_class = ConsentForm
    template_name = "oauth/consent.html"
    request: PageRequest

    def get(self, request: Any, *args: Any, **kwargs: Any) -> HttpResponse:
        """A faulty request ends here. Sending the browser back unasked would redirect for anyone who registers."""
        asked = {name: request.GET.getlist(name) for name in PARAMETERS}
        if asked["response_type"] != ["code"] or "\0" in "".join(request.GET.getlist("client_id")):
            return self._faulty("invalid_request")
        # Other scopes and OpenID Connect's parameters are ignored, as OAuth allows.
        _set_query(request, asked | {"resource": request.GET.getlist("resource") or [mcp_address(request)]})
        try:
            response: HttpResponse = super().get(request, *args, **kwargs)
        except ValueError:
            return self._faulty("invalid_request")
        if "Location" in response:
            error = QueryDict(urlsplit(response["Location"]).query)
            return self._faulty(error.get("error_description") or error.get("error"))
        if not isinstance(response, TemplateResponse):
            response.status_code = 400
        return response

    def post(self, request: Any, *args: Any, **kwargs: Any) -> Any:
        if not request.POST.get("request"):
            return self._faulty("invalid_request")
        _set_query(request, {})
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: Any) -> Any:
        app, rights = self.app, form.cleaned_data["rights"]
        try:
            connect_app(self.request.access, client_id=app.client_id, name=app.agent_name, scopes=rights)
        except Invalid as refusal:
            form.refuse(refusal)
            return self.form_invalid(form)
        return super().form_valid(form)

    def get_initial(self) -> Any:
        known = connected_app(self.request.access, self.app.client_id)
        rights = known.scopes if known else list(DEFAULT_SCOPES)
        return super().get_initial() | {"rights": rights, "app": signing.dumps(self._asked, salt=SALT)}

    def get_context_data(self, **kwargs: Any) -> Any:
        return super().get_context_data(**kwargs) | {"app": self.app}

    @cached_property
    def app(self) -> App:
        client_id, redirect_uri = self._asked
        if not (client := Client.objects.filter(id=client_id).first()):
            raise Invalid("client_id", _("This request has expired. Connect again from the app."))
        name = " ".join("".join(each if each.isprintable() else " " for each in client.name).split())
        return App(client.id, Truncator(name).chars(LONGEST_NAME), destination_of(redirect_uri))

    @cached_property
    def _asked(self) -> list[str]:
        """The client and the address to return to. allauth has checked them by now, and the form carries them."""
        if self.request.method != "POST":
            return [self.request.GET.get(name, "") for name in ("client_id", "redirect_uri")]
        try:
            return list(signing.loads(self.request.POST.get("app", ""), salt=SALT))
        except signing.BadSignature:
            raise PermissionDenied from None

    def _faulty(self, description: str | None) -> HttpResponse:
        return render(self.request, "idp/oidc/error.html", {"error": {"description": description}}, status=400)


def _set_query(request: Any, parameters: dict[str, list[str]]) -> None:
    """allauth reads `GET`, and oauthlib the address."""
    request.META["QUERY_STRING"] = urlencode(parameters, doseq=True)
    request.GET = QueryDict(request.META["QUERY_STRING"])


# Browsers hold each redirect after a form to `form-action`, and an app's callback may send the browser on again.
@csp_replace({"form-action": None})
@never_cache
@require_form
def authorize(request: HttpRequest) -> HttpResponse:
    """Not straight to the sign-in form, which is a dead end for someone who comes by a portal link."""
    if not request.user.is_authenticated:
        return render(request, "oauth/sign_in.html")
    return _ask(request)


@person_page
def _ask(request: PageRequest) -> HttpResponse:
    require_offered()
    response: HttpResponse = Consent.as_view()(request)
    return response
