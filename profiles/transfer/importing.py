"""Bring a file into a person's memory."""
