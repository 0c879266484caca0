from uuid import UUID

from profiles.memory.history.undoing import undo
from profiles.memory.reading.memories import memories_of
from profiles.memory.reading.summaries import entries
from profiles.models import Status

DARK = ["User prefers dark mode", "User likes dark theme", "User wants dark mode UI"]
HIKING = ["User likes hiking", "User really enjoys hiking"]


def run(agent):
    return agent.call("POST", "/consolidate", {})


def outcomes(agent):
    return [group["outcome"] for group in run(agent)["groups"]]


def active(agent):
    """As the person sees them, oldest first."""
    return memories_of(agent.person(), statuses=[Status.ACTIVE])[::-1]


def sizes(agent):
    return sorted(len(entry.memories) for entry in entries(active(agent)))


def merged(agent, texts=HIKING):
    for text in texts:
        agent.note(text)
    (group,) = run(agent)["groups"]
    return UUID(group["result"])


def take_back(agent, memory_id):
    return undo(agent.person(), UUID(str(memory_id)))
