from typing import Any

from django.core.serializers import jsonl

from prefsite.dumps import ExactEncoder

Deserializer = jsonl.Deserializer


class Serializer(jsonl.Serializer):
    def serialize(self, *arguments: Any, **options: Any) -> Any:
        return super().serialize(*arguments, cls=ExactEncoder, **options)
