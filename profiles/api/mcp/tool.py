"""A tool's arguments are a shape, as a route's body is, so both are checked and described by the same code."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mcp import types

from profiles.access.reach import as_agent
from profiles.api.fields import PersonId, Shape
from profiles.api.parsers import storable
from profiles.api.schema import json_schema
from profiles.models import Agent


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

    def described_to(self, agent: Agent) -> types.Tool:
        """A personal token reaches one person, so its model is not asked to name them."""
        return types.Tool(
            name=self.name,
            description=inspect.getdoc(self.run),
            input_schema=json_schema(self.shape if agent.owner_id else self._naming_someone),
            annotations=types.ToolAnnotations(
                read_only_hint=self.reads_only, destructive_hint=self.destroys, open_world_hint=False
            ),
        )

    def call(self, agent: Agent, arguments: dict[str, Any]) -> dict[str, Any]:
        arguments = storable(arguments)
        given = self._naming_someone.read({"user": "me", **arguments} if agent.owner_id else arguments)
        return self.run(as_agent(agent, given.pop("user")), **given)

    @cached_property
    def _naming_someone(self) -> type[Shape]:
        return type(self.shape.__name__, (Whom, self.shape), {})
