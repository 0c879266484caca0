"""Read what is held, as far as the caller may see it."""
