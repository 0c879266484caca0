from datetime import timedelta

from django.utils import timezone


def ago(**span):
    return (timezone.now() - timedelta(**span)).isoformat()
