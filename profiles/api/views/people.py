from django.conf import settings
from django.core.validators import RegexValidator
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from profiles.access.links import portal_token
from profiles.api.fields import Name, Shape
from profiles.api.views.base import PersonView
from profiles.memory.erasing import enrol, erase

LOCALE = RegexValidator(r"^[A-Za-z]{2,3}([_-][A-Za-z0-9]{2,8})*\Z", _("Must be a language tag, such as en or zh-Hans."))
WEB_ADDRESS = RegexValidator(
    r"^https?://[^\s/@\\]+(/\S*)?\Z", _("Must be an http or https address, with no credentials.")
)


class PortalShape(Shape):
    locale = Name(max_length=35, required=False, validators=[LOCALE])
    return_url = Name(max_length=2000, required=False, validators=[WEB_ADDRESS], help_text="The way back to your app.")


class LinkShape(Shape):
    url = serializers.URLField()


class Person(PersonView):
    as_portal = True

    @extend_schema(summary="Erase a person", operation_id="erase", tags=["people"], responses={204: None})
    def delete(self, request: Request, user: str) -> Response:
        """Destroys their key. Writes under this id get 409 until it is enrolled again. For portal agents."""
        erase(self.access)
        return Response(status=204)

    @extend_schema(
        summary="Enrol a person afresh", operation_id="enrol", tags=["people"], request=None, responses={204: None}
    )
    def put(self, request: Request, user: str) -> Response:
        """A person who was not erased keeps their memory. For portal agents."""
        enrol(self.access)
        return Response(status=204)


class PortalLink(PersonView):
    as_portal = True

    @extend_schema(
        summary="Mint a sign-in link",
        tags=["people"],
        request=PortalShape,
        responses={201: LinkShape},
        examples=[OpenApiExample("With a way back", {"return_url": "https://app.example.com/"}, request_only=True)],
    )
    def post(self, request: Request, user: str) -> Response:
        """It signs this person in to their memory page, once, within 10 minutes. For portal agents."""
        path = reverse("portal", args=[portal_token(self.access, **self.body(PortalShape))])
        return Response(
            {"url": settings.PREFSITE_URL + path if settings.PREFSITE_URL else request.build_absolute_uri(path)}, 201
        )
