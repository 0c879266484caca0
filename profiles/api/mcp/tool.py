"""A tool's arguments are a shape, as a route's body is, so both are checked and described by the same code."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mcp import types

from profiles.api.fields import PersonId, Shape
from profiles.api.mcp.caller import Caller
from profiles.api.parsers import storable
from profiles.api.schema import json_schema


class Whom(Shape):
    user = PersonId(help_text="Your application's id for the person.")


@dataclass(frozen=True)
class Tool:
    run: Callable[..., dict[str, Any]]
    """Its name and its docstring are the tool's."""
    shape: type[Shape]
    reads_only: bool = False
    destroys: bool = False

    @property
    def name(self) -> str:
        return self.run.__name__

    def described_to(self, caller: Caller) -> types.Tool:
        return types.Tool(
            name=self.name,
            description=inspect.getdoc(self.run),
            input_schema=json_schema(self.shape if caller.has_one_person else self._naming_someone),
            annotations=types.ToolAnnotations(
                read_only_hint=self.reads_only, destructive_hint=self.destroys, open_world_hint=False
            ),
        )

    def call(self, caller: Caller, arguments: dict[str, Any]) -> dict[str, Any]:
        arguments = storable(arguments)
        given = self._naming_someone.read({"user": "me", **arguments} if caller.has_one_person else arguments)
        return self.run(caller.reach(given.pop("user")), **given)

    @cached_property
    def _naming_someone(self) -> type[Shape]:
        return type(self.shape.__name__, (Whom, self.shape), {})
