"""Conversations in."""
