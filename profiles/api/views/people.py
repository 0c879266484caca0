from itertools import islice
from uuid import UUID

from django.conf import settings
from django.core.validators import RegexValidator
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from profiles.access.links import portal_token
from profiles.access.people import people_of
from profiles.access.reach import as_agent
from profiles.api.fields import Moment, Name, PersonId, Shape, Text
from profiles.api.paging import PAGE, cursor_in, list_of, page_of
from profiles.api.views.base import AgentView, PersonView
from profiles.memory.privacy.erasing import enrol, erase
from profiles.transfer.joining import join

LOCALE = RegexValidator(r"^[A-Za-z]{2,3}([_-][A-Za-z0-9]{2,8})*\Z", _("Must be a language tag, such as en or zh-Hans."))
WEB_ADDRESS = RegexValidator(
    r"^https?://[^\s/@\\]+(/\S*)?\Z", _("Must be an http or https address, with no credentials.")
)
OPERATORS_ID = RegexValidator(r"^(?!me$)[^/]+$", _("Must be the operator's id for a person, with no /."))


class PortalShape(Shape):
    locale = Name(max_length=35, required=False, validators=[LOCALE])
    return_url = Name(max_length=2000, required=False, validators=[WEB_ADDRESS], help_text="The way back to your app.")


class JoinShape(Shape):
    guest = PersonId(validators=[OPERATORS_ID], help_text="The operator's id for the guest.")


class LinkShape(Shape):
    url = serializers.URLField()


class PersonShape(Shape):
    id = serializers.CharField(source="details.operator_id", help_text="The operator's id for them.")
    created_at = Moment()


class PeopleOptions(Shape):
    cursor = Text(required=False, help_text="From the `next` of the page before.")


class People(AgentView):
    query_shapes = {"GET": PeopleOptions}

    @extend_schema(summary="List people", operation_id="people_list", tags=["people"], responses=list_of(PersonShape))
    def get(self, request: Request) -> Response:
        """Everyone under the operator's ids who is not erased. For portal agents."""
        people = people_of(self.agent, after=next(map(UUID, cursor_in(request)), None))
        given, following = page_of(request, [*islice(people, PAGE + 1)], lambda profile: [profile.id.hex], offset=0)
        return Response({"results": [*map(PersonShape.write, given)], "next": following})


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


class Join(PersonView):
    as_portal = True

    @extend_schema(
        summary="Join a guest to this person",
        operation_id="join",
        tags=["people"],
        request=JoinShape,
        responses={204: None},
        examples=[OpenApiExample("A guest who signed up", {"guest": "guest-81"}, request_only=True)],
    )
    def post(self, request: Request, user: str) -> Response:
        """Moves the guest's memory here and erases the guest. The stricter choices hold. For portal agents."""
        self.access.require_portal()  # before the guest's id is looked up
        join(self.access, as_agent(self.agent, self.body(JoinShape)["guest"], as_portal=True))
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
