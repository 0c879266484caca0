from typing import Any

from django.core.serializers import json

from prefsite.dumps import ExactEncoder

Deserializer = json.Deserializer


class Serializer(json.Serializer):
    def serialize(self, *arguments: Any, **options: Any) -> Any:
        return super().serialize(*arguments, cls=ExactEncoder, **options)
