"""Requests in, and the block for the next reply out."""
