"""Find what no longer opens, before someone asks for it.

A damaged row is logged by its id and left out. A memory's vectors are worked out again. Damaged evidence loses its
quote, and an entry of the access log its scene and intent, or an admin's name and reason. A profile whose own row or
key is damaged answers 500 and says so, though a portal agent can still erase it.
"""

from collections.abc import Iterator

from django.apps import apps

from profiles.models import Memory, Note, Profile
from profiles.models.sealed import SealedRow
from profiles.vault.sealing import BrokenSeal


def damage_in(profile: Profile) -> Iterator[BrokenSeal]:
    try:
        profile.details  # noqa: B018 (reading them opens them)
    except BrokenSeal as error:
        yield error
        return
    for model in (each for each in apps.get_models() if issubclass(each, SealedRow)):
        for row in model._default_manager.filter(profile=profile).iterator():
            # A job may have no payload.
            values = {row.LABEL: row.sealed} if row.sealed or row.LABEL != "job" else {}
            if isinstance(row, Memory | Note):
                values["vectors"] = row.vectors
            for label, sealed in values.items():
                try:
                    profile.key.open(bytes(sealed), owner=profile.id, label=label, row=row.id)
                except BrokenSeal as error:
                    yield error
