"""A list in a request or an event."""

from typing import Any

from rest_framework.serializers import ListField


class BoundedList(ListField):
    """Counted before its members are checked, which for a million of them takes many seconds."""

    def run_child_validation(self, data: Any) -> Any:
        if self.max_length is not None and len(data) > self.max_length:
            self.fail("max_length", max_length=self.max_length)
        return super().run_child_validation(data)
