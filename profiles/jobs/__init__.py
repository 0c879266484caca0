"""Durable background work. The row is the truth; a Celery message only wakes a worker, and may be lost."""
