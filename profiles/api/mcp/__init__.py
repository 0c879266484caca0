"""The MCP server. The SDK takes a second to import, so only the ASGI application imports this package."""
