"""The person's scenes, such as work and study."""

from collections import Counter
from dataclasses import replace

from django.utils.translation import gettext as _

from profiles.access.reach import Access
from profiles.access.retractions import record_choices
from profiles.errors import Missing
from profiles.index.opened import CURRENT
from profiles.language.secrets import without_secrets
from profiles.memory.reading.memories import memories_of
from profiles.memory.writing.lines import recent, save_line
from profiles.memory.writing.settling import place
from profiles.memory.writing.writer import writing
from profiles.models import Action
from profiles.models.details import is_among


def scenes_of(access: Access) -> dict[str, int]:
    """How many memories each has."""
    return dict(
        sorted(
            Counter(
                scene for memory in memories_of(access, statuses=CURRENT) for scene in memory.content.scenes
            ).items()
        )
    )


def rename_scene(access: Access, old: str, new: str) -> None:
    """To a name that exists, this merges the two. An agent barred from either is barred from the result."""
    access.require_person()
    if old not in scenes_of(access):
        raise Missing(_("There is no such scene."))
    new = without_secrets(new)

    def renamed(scene: str) -> str:
        return new if is_among(scene, [old]) else scene

    with writing(access) as writer:
        for memory_id in [memory.id for memory in writer.all() if is_among(old, memory.content.scenes)]:
            moved = (memory := writer.find(memory_id)).saying(scenes=frozenset(map(renamed, memory.content.scenes)))
            if moved.is_current:
                place(writer, moved, Action.EDITED)
            else:
                writer.save(moved)
        profile = writer.profile
        for line in recent(profile, None):
            if is_among(line.talk.scene, [old]):
                save_line(profile, replace(line, talk=replace(line.talk, scene=new)))
        writer.change_notes([replace(note, scene=new) for note in writer.notes() if is_among(note.scene, [old])])
        grants = {
            agent: replace(
                grant,
                barred_scenes=sorted({*grant.barred_scenes, *map(renamed, grant.barred_scenes)}),
                default_scene=renamed(grant.default_scene),
            )
            for agent, grant in profile.details.grants.items()
        }
        names = {name: renamed(scene) for name, scene in profile.details.renamed_scenes.items()} | {old.casefold(): new}
        profile.seal(replace(profile.details, grants=grants, renamed_scenes=names))
        profile.save(update_fields=["sealed"])
        record_choices(profile)
