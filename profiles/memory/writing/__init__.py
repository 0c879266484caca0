"""Add to a memory and change it. Every write goes through `writer.writing`."""
