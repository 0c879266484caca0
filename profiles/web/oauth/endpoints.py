"""What an app calls without the person: discovery, registration and tokens."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from io import BytesIO

from allauth.idp.oidc import views as idp
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from profiles.access.connections import mcp_address, site_address

View = Callable[[HttpRequest], HttpResponse]
GRANT_TYPES = ["authorization_code", "refresh_token"]
LARGEST_BODY = 16 * 1024


@require_safe
def resource_metadata(request: HttpRequest) -> HttpResponse:
    """RFC 9728."""
    return JsonResponse(
        {
            "resource": mcp_address(request),
            "resource_name": settings.PREFSITE_NAME,
            "authorization_servers": [site_address(request)],
            "scopes_supported": settings.IDP_OIDC_SCOPE_CHOICES,
            "bearer_methods_supported": ["header"],
        }
    )


@require_safe
def server_metadata(request: HttpRequest) -> HttpResponse:
    """RFC 8414. allauth's own document is OpenID Connect's, and lists flows that are not offered here."""
    site = site_address(request)
    return JsonResponse(
        {
            "issuer": site,
            "authorization_endpoint": site + reverse("oauth-authorize"),
            "registration_endpoint": site + reverse("oauth-register"),
            "token_endpoint": site + reverse("oauth-token"),
            "revocation_endpoint": site + reverse("oauth-revoke"),
            "scopes_supported": settings.IDP_OIDC_SCOPE_CHOICES,
            "response_types_supported": ["code"],
            "grant_types_supported": GRANT_TYPES,
            "code_challenge_methods_supported": ["S256"],
            "token_endpoint_auth_methods_supported": settings.IDP_OIDC_AUTH_METHODS,
            "revocation_endpoint_auth_methods_supported": settings.IDP_OIDC_AUTH_METHODS,
            "client_id_metadata_document_supported": True,
        }
    )


@csrf_exempt
@require_POST
def _register(request: HttpRequest) -> HttpResponse:
    """An app chooses its name and its addresses. RFC 7591 lets the server settle the rest."""
    asked = None
    with suppress(ValueError):
        asked = json.loads(request.body)
    if not isinstance(asked, dict):
        return _error("invalid_client_metadata", _("The request is malformed."))
    chosen = {name: asked.get(name) for name in ("client_name", "redirect_uris")}
    body = json.dumps(chosen | {"grant_types": GRANT_TYPES, "token_endpoint_auth_method": "none"}).encode()
    settled = WSGIRequest(request.META | {"wsgi.input": BytesIO(body), "CONTENT_LENGTH": str(len(body))})
    response: HttpResponse = idp.client_registration(settled)
    return response


def for_anyone(view: View) -> View:
    """Gives a 400 for the input on which allauth would fail."""

    @wraps(view)
    def endpoint(request: HttpRequest) -> HttpResponse:
        # No client has a secret, and to refuse one, allauth would run the password hasher under SQLite's write lock.
        request.META.pop("HTTP_AUTHORIZATION", None)
        if len(request.body) > LARGEST_BODY:
            return _error("invalid_request", _("The request is larger than 16 kB."))
        if any("\0" in value for _name, values in request.POST.lists() for value in values) or request.GET:
            return _error("invalid_request", _("Parameters belong in the body, and cannot hold a NUL."))
        try:
            return view(request)
        except ValidationError as error:  # only a resource is checked this way
            return _error("invalid_target", error.messages[0])
        except (ValueError, RecursionError):
            return _error("invalid_request", _("The request is malformed."))

    return endpoint


def _error(code: str, description: str) -> HttpResponse:
    return JsonResponse({"error": code, "error_description": description}, status=400)


register = for_anyone(_register)
token = for_anyone(idp.token)
revoke = for_anyone(idp.revoke)
