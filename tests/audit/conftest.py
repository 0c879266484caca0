import pytest
from django.contrib.auth.models import Permission
from django.test import Client

from profiles.models import User


@pytest.fixture
def staff(db):
    """Signs in a member of staff who has just these permissions."""

    def staff(*codenames):
        user = User.objects.create_user(f"staff-{User.objects.count()}", password="quiet-harbour-9", is_staff=True)
        user.user_permissions.set(Permission.objects.filter(codename__in=codenames))
        client = Client()
        client.force_login(user)
        return client

    return staff
