"""A sample conversation, learnt by the real path into a profile that holds nothing else and that no agent can name."""

from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from profiles.access.reach import Access, on_try_it
from profiles.learning.pipeline import learn
from profiles.memory.privacy.erasing import erase_sandbox
from profiles.memory.writing.turns import Message
from profiles.models import Profile

SAMPLE = (
    ("user", _("Hi! My name is Noor and I live in Leeds. Can you help me plan a birthday dinner?")),
    ("assistant", _("Gladly. Is there anything that the menu should avoid?")),
    ("user", _("I'm allergic to peanuts. Also, I prefer short answers.")),
    ("assistant", _("Then: lemon risotto, a green salad and a plum tart.")),
    ("user", _("Thanks, that sounds great! I love hiking, so I'll walk it off.")),
)
"""Invented."""


def sandbox_of(person: Access) -> Access:
    """Its profile exists only while the sample is loaded."""
    person.require_person()
    lookup = person.profile.sandbox_lookup
    return replace(
        person, profile=Profile.objects.filter(lookup=lookup).first() or Profile(lookup=lookup, is_invented=True)
    )


def load_sample(person: Access) -> None:
    messages = [Message(role, str(text)) for role, text in SAMPLE]
    learn(on_try_it(sandbox_of(person)), messages, conversation_id="sample")


def clear_sandbox(person: Access) -> None:
    person.require_person()
    erase_sandbox(person.profile)
