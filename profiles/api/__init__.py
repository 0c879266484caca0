"""The REST API. A view parses, calls one operation, and renders."""
