"""Text in, claims out. Nothing here knows Django or a database."""
