"""All that is served: the MCP server at its path, and Django everywhere else."""

from typing import Any

from prefsite import asgi  # first, since it sets Django up
from prefsite.traffic import counting_mcp
from profiles.access.connections import MCP_PATH
from profiles.api.mcp import gate


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    if scope["type"] == "lifespan" or scope["path"] == MCP_PATH:
        await gate.application(scope, receive, counting_mcp(scope, send))
    else:
        await asgi.application(scope, receive, send)
