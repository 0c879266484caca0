"""A history, in the forms that models' APIs and frameworks hold one: who spoke, and the words among their parts."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from profiles.api.fields import Name, Shape
from profiles.memory.writing.turns import Message

MOST_MESSAGES = 1000
ROLES = {
    **dict.fromkeys(["user", "human"], "user"),
    **dict.fromkeys(["assistant", "ai", "model"], "assistant"),
    **dict.fromkeys(["system", "developer"], "system"),
    **dict.fromkeys(["tool", "function"], "tool"),
}
TEXT_TYPES = ("text", "input_text", "output_text")
TOOL_RESULTS = ("toolResult", "functionResponse", "function_response")
"""The keys of Bedrock's and Gemini's parts. Anthropic's have the type `tool_result`."""
PART = {"type": "object", "properties": {"type": {"type": "string"}, "text": {"type": "string"}}}


@extend_schema_field({"oneOf": [{"type": "string"}, {"type": "array", "items": {"oneOf": [PART, {"type": "string"}]}}]})
class Parts(serializers.Field[Any, Any, Any, Any]):
    default_error_messages = {
        "invalid": _("Must be a string, a list of parts, or null."),
        "part": _("Each part must be a string or an object, and a text part must have a string as its text."),
    }

    def to_internal_value(self, data: Any) -> list[dict[str, Any]]:
        if not isinstance(data, str | list):
            self.fail("invalid")
        return [*map(self._part, [data] if isinstance(data, str) else data)]

    def _part(self, part: Any) -> dict[str, Any]:
        match part:
            case str(text) | {"guardContent": {"text": {"text": str(text)}}}:  # Bedrock's, under a guardrail
                return {"text": text}
            case dict() if isinstance(part.get("text"), str) or not _is_text(part):
                return part
        raise serializers.ValidationError(self.error_messages["part"])


class MessageShape(Shape):
    role = serializers.ChoiceField(
        list(ROLES),
        required=False,
        help_text="LangChain's messages and Responses items may have a `type` instead.",
    )
    content = Parts(required=False, allow_null=True)
    parts = Parts(required=False, allow_null=True, help_text="Gemini's word for `content`.")
    name = Name(max_length=255, required=False, allow_null=True, allow_blank=True, help_text="Who spoke, in a group.")

    def to_internal_value(self, data: Any) -> Any:
        message = _unwrapped(data)
        if isinstance(message, dict) and message.get("role") is None:
            message = _with_role(message)
        if isinstance(message, dict) and ROLES.get(str(message.get("role"))) == "tool":
            message = {"role": "tool"}  # its content is never read, and may be any JSON
        return super().to_internal_value(message)

    def validate(self, attrs: dict[str, Any]) -> Message:
        if "role" not in attrs:
            raise serializers.ValidationError({"role": self.error_messages["required"]})
        role, parts = ROLES[attrs["role"]], attrs.get("content") or attrs.get("parts") or []
        if role == "user" and not {"content", "parts"} & set(attrs):
            raise serializers.ValidationError({"content": _("A user's message needs content.")})
        if parts and all(map(_is_tool_result, parts)):  # which several APIs send under the user's role
            role = "tool"
        return Message(role, "\n".join(part["text"] for part in parts if _is_text(part)), attrs.get("name") or "")


def history(**options: Any) -> serializers.ListSerializer[Any]:
    return serializers.ListSerializer(child=MessageShape(), max_length=MOST_MESSAGES, **options)


def _unwrapped(message: Any) -> Any:
    """LangChain's pairs, and what its `dumpd` and `messages_to_dict` put around a message."""
    match message:
        case [str(role), content]:
            return {"role": role, "content": content}
        case {"lc": _, "id": [*_, str(class_name)], "kwargs": dict(fields)}:
            return {"type": class_name} | fields
        case {"type": str(kind), "data": dict(fields)}:
            return fields | {"type": kind}
    return message


def _with_role(message: dict[str, Any]) -> dict[str, Any]:
    """A message that has words and no known speaker stays without a role, and so is refused and not lost."""
    kind, fields = message.get("type"), {name: value for name, value in message.items() if name != "role"}
    if not isinstance(kind, str):
        return fields | {"role": "user"} if "parts" in message else fields  # as Gemini takes it
    if (role := kind.removesuffix("Chunk").removesuffix("Message").lower()) in ROLES:
        return fields | {"role": role}
    has_words = kind != "reasoning" and (message.get("content") or message.get("text"))
    return fields if has_words else {"role": "tool"}


def _is_text(part: dict[str, Any]) -> bool:
    """Gemini's and Bedrock's parts have no type, and Gemini marks the model's reasoning as a `thought`."""
    if "type" in part:
        return part["type"] in TEXT_TYPES
    return part.get("text") is not None and not part.get("thought")


def _is_tool_result(part: dict[str, Any]) -> bool:
    return part.get("type") == "tool_result" or any(map(part.get, TOOL_RESULTS))
