"""The tables. Ids, statuses, times and scores are clear; whatever a person said is sealed."""

from profiles.models.agents import Agent, Disclosure
from profiles.models.history import Action, Actor, Change, Fingerprint, Reason, Removal
from profiles.models.installation import Installation
from profiles.models.jobs import Job
from profiles.models.memories import Evidence, Memory, Rank, Source, Status
from profiles.models.people import Profile, SignInLink, User
from profiles.models.questions import Question

__all__ = [
    "Action",
    "Actor",
    "Agent",
    "Change",
    "Disclosure",
    "Evidence",
    "Fingerprint",
    "Installation",
    "Job",
    "Memory",
    "Profile",
    "Question",
    "Rank",
    "Reason",
    "Removal",
    "SignInLink",
    "Source",
    "Status",
    "User",
]
