"""Durable background work. The row is the truth; a Celery message only carries its id, and may be lost."""
