"""Which turns of a conversation are the person's, and which of those are new."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from profiles.language.secrets import SecretFilter
from profiles.language.voice import without_recalled_context
from profiles.models import Fingerprint, Profile
from profiles.models.matching import matching


@dataclass(frozen=True)
class Message:
    role: str
    text: str


@dataclass(frozen=True)
class Turn:
    text: str
    """Without secrets."""
    digest: str
    follows_reply: bool = False
    words_digest: str = ""
    """Of its words and conversation alone."""
    counts_again: bool = False
    """With no conversation id, the last turn may be the same words said anew."""


def new_turns(profile: Profile, messages: Sequence[Message], conversation_id: str, secrets: SecretFilter) -> list[Turn]:
    """A turn is known by its conversation, its words and the person's turns before it.

    Other roles are left out of that, since a system prompt changes and a reply can be regenerated.
    """
    said = [(number, message) for number, message in enumerate(messages) if message.role == "user"]
    history = hashlib.sha256(conversation_id.encode())
    turns = []
    for number, message in said:
        text = secrets.text(without_recalled_context(message.text)).strip()
        history.update(hashlib.sha256(text.encode()).digest())
        turns.append(
            Turn(
                text,
                digest=profile.key.digest("turn", history.hexdigest()),
                words_digest=profile.key.digest("words", f"{conversation_id}\0{text}"),
                follows_reply=number > 0 and messages[number - 1].role == "assistant",
                counts_again=not conversation_id and number == said[-1][0],
            )
        )
    # An earlier turn whose words were heard before is old, even if the history around it has been trimmed or added to.
    checked = [turn.digest for turn in turns if not turn.counts_again] + [turn.words_digest for turn in turns[:-1]]
    known = set(Fingerprint.objects.filter(digest__in=checked).values_list("digest", flat=True) if checked else ())
    return [
        turn
        for turn in turns
        if turn.text
        and (turn.counts_again or turn.digest not in known)
        and (turn is turns[-1] or turn.words_digest not in known)
    ]


def is_new(turn: Turn) -> bool:
    return turn.counts_again or not matching(Fingerprint, digest=turn.digest)


def mark_known(profile: Profile, turn: Turn) -> None:
    Fingerprint.objects.bulk_create(
        [Fingerprint(digest=digest, profile=profile) for digest in (turn.digest, turn.words_digest)],
        ignore_conflicts=True,
    )
