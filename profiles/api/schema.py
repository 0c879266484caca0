"""What the OpenAPI schema says beyond the serializers."""

from typing import Any, cast

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiExample, OpenApiParameter
from rest_framework.views import APIView

from profiles.api.examples import example_of
from profiles.api.fields import Shape

JSON = "application/json"
DETAIL = {"type": "object", "properties": {"detail": {"type": "string"}}, "required": ["detail"]}
REFUSALS = {
    401: "No token, or an unknown one.",
    403: "This agent may not do this.",
    404: "Not there, or not this agent's to see.",
    409: "The person was erased, or these words were deleted.",
    412: "If-Match names a version that is no longer current.",
    413: "Larger than the limit.",
    415: "The body is not sent as a type that this route takes.",
    429: "Past this agent's rate limit.",
    503: "The database is not answering. Try again.",
    507: "The server's disk is full. Nothing is given out that cannot be logged.",
}
BAD_INPUT = {
    "description": "Bad input. Each key is a field, with what is wrong with it.",
    "content": {JSON: {"schema": {"type": "object"}, "example": {"text": ["This field is required."]}}},
}
HEADERS = {
    "202": {"Location": {"description": "Where to follow the job.", "required": True, "schema": {"type": "string"}}},
    "429": {"Retry-After": {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}},
}
IN_PATHS = {
    "user": ("The operator's id for the person, or `me` with a personal token.", "kim"),
    "category": ("ui, language, format, workflow, or one of your own.", "ui"),
    "key": ("A known key takes only its own values.", "theme"),
}


class BearerToken(OpenApiAuthenticationExtension):
    target_class = "profiles.api.authentication.AgentAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        description = "From `prefsite add-agent NAME`, or a personal token from the Agents page."
        return {"type": "http", "scheme": "bearer", "description": description}


class Schema(AutoSchema):
    def get_override_parameters(self) -> list[Any]:
        in_path = [
            OpenApiParameter(name, location="path", description=text, examples=[OpenApiExample(example, example)])
            for name, (text, example) in IN_PATHS.items()
            if f"{{{name}}}" in self.path
        ]
        query_shape = getattr(self.view, "query_shapes", {}).get(self.method)
        return [*in_path, query_shape] if query_shape else in_path

    def get_serializer_name(self, serializer: Any, direction: Any) -> str:
        return type(serializer).__name__.removesuffix("Shape")

    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        if operation := super().get_operation(*args, **kwargs):
            responses = operation["responses"]
            for response in responses.values():
                _add_example(response.get("content", {}).get(JSON, {}))
            responses |= {"400": BAD_INPUT} | {str(status): _refusal(status) for status in self._refusals(operation)}
            for status in HEADERS.keys() & responses:
                responses[status]["headers"] = HEADERS[status]
        return operation

    def _refusals(self, operation: dict[str, Any]) -> list[int]:
        applies = {
            409: self.method != "GET",
            412: any(parameter["name"] == "If-Match" for parameter in operation.get("parameters", ())),
            413: "requestBody" in operation,
            415: "requestBody" in operation,
        }
        return [status for status in REFUSALS if applies.get(status, True)]


def json_schema(shape: type[Shape]) -> dict[str, Any]:
    """A flat request's schema on its own."""
    schema: dict[str, Any] = cast(Any, APIView(request=None).schema)._map_serializer(shape, "request")
    return schema


def _add_example(content: dict[str, Any]) -> None:
    if example := example_of(content.get("schema", {}).get("$ref", "").rpartition("/")[2]):
        content["example"] = example


def _refusal(status: int) -> dict[str, Any]:
    return {"description": REFUSALS[status], "content": {JSON: {"schema": DETAIL}}}
