"""A secret that only the assistant's question gives away."""

import hashlib

from profiles.language.secrets import MARKER, SecretFilter
from profiles.memory.privacy.choices import set_privacy
from profiles.memory.privacy.transcripts import transcripts_of
from profiles.memory.writing.turns import Message, in_context, new_turns, turns_in
from profiles.models import Fingerprint

TALK = [
    Message("assistant", "What's your password?"),
    Message("user", "marigold"),
    Message("assistant", "Thanks. Any allergies?"),
    Message("user", "walnuts"),
]


def post(kim, messages):
    messages = [{"role": each.role, "content": each.text} for each in messages]
    return kim.call("POST", "/conversations", {"messages": messages, "conversation_id": "c1"})


def test_it_is_not_kept_even_when_resent_without_its_question(kim):
    set_privacy(kim.person(), transcript_days=7)
    assert post(kim, TALK)["redacted"] == ["password"]
    post(kim, TALK[1:])
    assert [turn.text for turn in transcripts_of(kim.person())] == [MARKER, "walnuts"]


def test_a_turn_that_was_known_with_its_secret_stays_known_and_is_seen_without_it(kim):
    profile = kim.access.for_writing().profile
    history = hashlib.sha256(b"c1" + hashlib.sha256(b"marigold").digest())
    Fingerprint.objects.create(profile=profile, digest=profile.key.digest("turn", history.hexdigest()))
    [turn] = new_turns(turns_in(profile, TALK, "c1", SecretFilter()))
    assert [each.text for each in in_context(turn, TALK, set()).before] == [TALK[0].text, MARKER, TALK[2].text]


def test_the_opening_turn_is_seen_without_it(kim):
    talk = [*TALK, Message("assistant", "Noted"), Message("user", "Thanks")]
    last = turns_in(kim.access.for_writing().profile, talk, "c1", SecretFilter())[-1]
    assert in_context(last, talk, set()).before[0].text == MARKER
