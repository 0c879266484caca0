"""A scene is the same in any letter case, and under the name that it had before the person renamed it."""

from profiles.access.reach import Access
from profiles.index.cache import IN_SCENES, index_of
from profiles.language.secrets import without_secrets


def scene_named(access: Access, name: str | None) -> str | None:
    """As it is spelt in the person's memory."""
    if not name:
        return None
    name, index = without_secrets(name), index_of(access.profile)
    held = index.derived(
        "scenes",
        index.version,
        lambda _: {scene.casefold(): scene for each in index.group(IN_SCENES) for scene in each.content.scenes},
    )
    renamed = {} if access.by_person else access.profile.details.renamed_scenes
    return held.get(name.casefold()) or renamed.get(name.casefold(), name)
