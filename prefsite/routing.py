"""All that is served: the MCP server at its path, and Django everywhere else."""

from typing import Any

from prefsite import asgi  # first, since it sets Django up
from profiles.api.mcp import gate


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    is_mcp = scope["type"] == "lifespan" or scope["path"] == gate.PATH
    await (gate.application if is_mcp else asgi.application)(scope, receive, send)
