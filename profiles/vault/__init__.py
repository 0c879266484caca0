"""Keys and sealed payloads. docs/security.md gives the formats and what they protect."""
