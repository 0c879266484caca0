"""What the OpenAPI schema says beyond the serializers."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema

REFUSALS = {
    "400": "Bad input. Each key is a field, with what is wrong with it.",
    "401": "No token, or an unknown one.",
    "403": "This agent may not do this.",
    "404": "Not there, or not this agent's to see.",
    "409": "The person was erased, or these words were deleted.",
    "412": "If-Match names a version that is no longer current.",
    "413": "Larger than the limit.",
    "415": "The body is not sent as application/json.",
    "429": "Past this agent's rate limit.",
}


class BearerToken(OpenApiAuthenticationExtension):
    target_class = "profiles.api.authentication.AgentAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "From `prefsite add-agent NAME`."}


class Schema(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        if operation := super().get_operation(*args, **kwargs):
            content = {"application/json": {"schema": {"type": "object", "additionalProperties": True}}}
            for status, description in REFUSALS.items():
                operation["responses"].setdefault(status, {"description": description, "content": content})
        return operation
