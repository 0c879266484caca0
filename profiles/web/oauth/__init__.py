"""OAuth 2.1 for MCP. allauth speaks the protocol; here is which part of it is offered, and the consent page."""
