"""The tables. Ids, statuses, times and scores are clear; whatever a person said is sealed.

So a copy of the database still shows how many memories a person has, about how long each is, which are paused, and when
and by which agent they were used.
"""

from profiles.models.agents import Agent, Disclosure, Scope
from profiles.models.behaviour import Event, Pattern, Vote
from profiles.models.conversations import Conversation, Note, Transcript
from profiles.models.deliveries import Delivery
from profiles.models.history import Action, Actor, Change, Fingerprint, Reason, Removal
from profiles.models.installation import Installation
from profiles.models.jobs import Job
from profiles.models.memories import Evidence, Memory, Rank, Source, Status
from profiles.models.people import Profile, SignInLink, User
from profiles.models.questions import Question
from profiles.models.retractions import Retraction
from profiles.models.submissions import Submission
from profiles.models.tallies import Tally

__all__ = [
    "Action",
    "Actor",
    "Agent",
    "Change",
    "Conversation",
    "Delivery",
    "Disclosure",
    "Event",
    "Evidence",
    "Fingerprint",
    "Installation",
    "Job",
    "Memory",
    "Note",
    "Pattern",
    "Profile",
    "Question",
    "Rank",
    "Reason",
    "Removal",
    "Retraction",
    "Scope",
    "SignInLink",
    "Source",
    "Status",
    "Submission",
    "Tally",
    "Transcript",
    "User",
    "Vote",
]
