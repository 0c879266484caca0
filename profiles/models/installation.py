from functools import cache
from typing import Any
from uuid import UUID

from django.core.exceptions import ImproperlyConfigured
from django.db import models

from profiles.vault import master
from profiles.vault.sealing import BrokenSeal, Key

ONLY_ROW = UUID(int=1)
KEY_FIELDS = ("master_name", "wrapped_key")


class KeyHolder(models.Model):
    """A row with a key of its own, wrapped by a master key."""

    master_name = models.CharField(max_length=40, editable=False)
    wrapped_key = models.BinaryField()

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        """Writes the key only if `update_fields` names it, as it may have been rewrapped or erased meanwhile."""
        if not self._state.adding and options.get("update_fields") is None:
            names = (field.name for field in self._meta.concrete_fields if not field.primary_key)
            options["update_fields"] = [name for name in names if name not in KEY_FIELDS]
        super().save(**options)

    def hold(self, key: Key) -> None:
        wrapped = master.wrap(key, owner=self.pk)
        self.master_name, self.wrapped_key = wrapped.master, wrapped.sealed

    def unwrap(self) -> Key:
        return master.unwrap(master.WrappedKey(self.master_name, bytes(self.wrapped_key)), owner=self.pk)


class Installation(KeyHolder):
    """One row. Its key hashes the operator's ids for people, and proves at the start that the master key fits."""

    id = models.UUIDField(primary_key=True, default=ONLY_ROW, editable=False)

    def __str__(self) -> str:
        return "Installation"

    @staticmethod
    @cache
    def key() -> Key:
        if not Installation.objects.exists():
            master.create_if_absent()
            first = Installation()
            first.hold(Key.generate())
            Installation.objects.bulk_create([first], ignore_conflicts=True)
        installation = Installation.objects.get()
        try:
            return installation.unwrap()
        except BrokenSeal:
            raise ImproperlyConfigured(
                f"The master key in {master.whereabouts()} is not the one that sealed this database, "
                f"whose name is {installation.master_name}. Put that one back."
            ) from None
