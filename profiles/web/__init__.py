"""The pages. Every action is a plain form, which htmx makes instant."""
