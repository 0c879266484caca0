"""A habit under a narrowed key, such as `format/codeIndent.go`, yields to what is stated under the key itself."""

from profiles.index.opened import OpenMemory
from profiles.language.keys import Setting
from profiles.models import Rank


def widened(memory: OpenMemory) -> Setting | None:
    """Its value under the key itself, if it is such a habit."""
    if not (setting := memory.content.setting) or memory.rank > Rank.INFERRED or "." not in setting.key:
        return None
    return Setting(setting.category, setting.key.partition(".")[0], setting.value)


def without_beaten_habits(memories: list[OpenMemory]) -> list[OpenMemory]:
    """Of active memories. A beaten habit is withdrawn only at its next event, or by the daily job."""
    stated = [memory for memory in memories if memory.content.setting and memory.rank > Rank.INFERRED]
    return [memory for memory in memories if not (widened(memory) and any(_beats(each, memory) for each in stated))]


def _beats(stated: OpenMemory, habit: OpenMemory) -> bool:
    theirs, ours, scenes = stated.content.setting, widened(habit), stated.content.scenes
    is_wherever_it_is = not scenes or frozenset() < habit.content.scenes <= scenes
    return bool(theirs and ours and theirs.name == ours.name and theirs != ours and is_wherever_it_is)
