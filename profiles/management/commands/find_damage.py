from typing import Any

from django.core.management.base import BaseCommand, CommandError

from profiles.memory.privacy.damage import damage_in
from profiles.models import Profile


class Command(BaseCommand):
    help = "Open every sealed value, and list by id those that are damaged. It changes nothing."

    def handle(self, **options: Any) -> None:
        count = 0
        for profile in Profile.objects.filter(erased_at=None).iterator():
            for damage in damage_in(profile):
                count += 1
                self.stdout.write(f"In profile {profile.id}, {damage}")
        if count:
            raise CommandError(f"Damaged values: {count}. A backup may still hold them whole.")
        self.stdout.write("Every sealed value opens.")
