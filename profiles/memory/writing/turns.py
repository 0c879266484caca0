"""Which turns of a conversation are the person's, and which of those are new."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import dropwhile, takewhile
from typing import Any

from django.utils.translation import gettext as _

from profiles.access.retractions import Retracted, record
from profiles.errors import Invalid
from profiles.language.secrets import SecretFilter, for_digest
from profiles.language.voice import without_markup, without_recalled_context
from profiles.language.windows import Earlier
from profiles.models import Fingerprint, Profile
from profiles.models.matching import matching

TURNS_SEEN = 3
LONGEST_END = 500
LONGEST_REPLY = 3000
QUESTION_REACH = 4
"""How many messages before a turn the assistant's question may be."""
SOMEONE_ELSE = "someone else"
"""The role of another person in a group."""


@dataclass(frozen=True)
class Message:
    role: str
    text: str
    name: str = ""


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
    is_history: bool = False
    """A later turn of the person's was posted with it."""
    number: int = 0
    """Its place among the messages that were posted."""
    before: tuple[Earlier, ...] = ()
    """What the reader sees before it, without secrets."""
    previous: str = ""
    """The `words_digest` of the person's turn before it."""
    follows_withheld: bool = False
    earlier_reply: str = ""
    """The assistant's, if it comes with this turn for the first time. Both are cut short, and without secrets."""
    reply: str = ""

    @classmethod
    def read(cls, stored: dict[str, Any]) -> "Turn":
        """From a job's payload."""
        return replace(cls(**stored), before=tuple(Earlier(**each) for each in stored.get("before", ())))


class Mark(StrEnum):
    """What a turn means for those after it in its conversation."""

    OFF_THE_RECORD = "off the record"
    """They may go on about it, so they leave no notes."""
    REFUSED = "refused"
    """The assistant may repeat what was not kept, so its replies leave no notes."""
    ANNOUNCES = "announces"
    """The next is not to be kept."""


def spoken_by(speaker: str, messages: Sequence[Message]) -> Sequence[Message]:
    """Several names are several people. Only the speaker's turns stay the user's, and the others lose their words."""
    names = {each.name for each in messages if each.role == "user"}
    named = names - {""}
    if not speaker and len(named) > 1:
        raise Invalid("speaker", _("The user turns have several names. Give the name of this person as the speaker."))
    if not speaker or named <= {speaker}:
        return messages
    if not names & {speaker, ""}:
        raise Invalid("speaker", _("No user turn has this name."))
    own = speaker if speaker in names else ""
    return [Message(SOMEONE_ELSE, "") if each.role == "user" and each.name != own else each for each in messages]


def turns_in(profile: Profile, messages: Sequence[Message], conversation_id: str, secrets: SecretFilter) -> list[Turn]:
    """A turn is known by its conversation, its words and the person's turns before it.

    Other roles are left out of that, since a system prompt changes and a reply can be regenerated.
    """
    said = [(number, message) for number, message in enumerate(messages) if message.role == "user"]
    history = hashlib.sha256(conversation_id.encode())
    turns: list[Turn] = []
    for number, message in said:
        own = without_recalled_context(message.text)
        text, known_by = secrets.answer(own, question=_question(messages, number)).strip(), for_digest(own).strip()
        history.update(hashlib.sha256(known_by.encode()).digest())
        turns.append(
            Turn(
                text,
                digest=profile.key.digest("turn", history.hexdigest()),
                words_digest=profile.key.digest("words", f"{conversation_id}\0{known_by}"),
                follows_reply=number > 0 and messages[number - 1].role == "assistant",
                number=number,
                previous=turns[-1].words_digest if turns else "",
                is_history=number != said[-1][0],
                counts_again=not conversation_id and number == said[-1][0],
            )
        )
    return turns


def _question(messages: Sequence[Message], number: int) -> str:
    """The assistant's last words before a person's turn."""
    before = messages[max(number - QUESTION_REACH, 0) : number] if messages[number].role == "user" else ()
    return next((each.text for each in reversed(before) if each.role == "assistant" and each.text.strip()), "")


def new_turns(turns: list[Turn]) -> list[Turn]:
    # An earlier turn whose words were heard before is old, even if the history around it has been trimmed or added to.
    checked = [turn.digest for turn in turns if not turn.counts_again] + [turn.words_digest for turn in turns[:-1]]
    known = Fingerprint.known(checked)
    return [
        turn
        for turn in turns
        if turn.text
        and (turn.counts_again or turn.digest not in known)
        and (turn is turns[-1] or turn.words_digest not in known)
    ]


def in_context(turn: Turn, messages: Sequence[Message], withheld: set[Turn]) -> Turn:
    """With the turns just before it, and the person's first, which is where a role-play is set up.

    Nothing up to a withheld turn, or the reply to one, is among them: a pronoun would bring its words back.
    Nor are those before someone else spoke, since a pronoun or a short answer may be meant for that person.
    """
    last_withheld = max((each.number for each in withheld if each.number < turn.number), default=None)
    first = 0 if last_withheld is None else last_withheld + 1
    spoken = [
        at
        for at in range(first, turn.number)
        if messages[at].role in ("user", "assistant") and messages[at].text.strip()
    ]
    if last_withheld is not None:
        spoken = [*dropwhile(lambda at: messages[at].role != "user", spoken)]
    interrupted = max((at for at in range(first, turn.number) if messages[at].role == SOMEONE_ELSE), default=-1)
    latest = [at for at in spoken[-TURNS_SEEN:] if at > interrupted]
    opening = [at for at in spoken[:-TURNS_SEEN] if messages[at].role == "user"][:1] if latest else []
    secrets = SecretFilter()
    seen = [
        Earlier(messages[at].role, _ends(messages[at].text, _question(messages, at), secrets))
        for at in (*opening, *latest)
    ]
    return replace(turn, before=tuple(seen), follows_withheld=last_withheld is not None)


def with_replies(turns: list[Turn], messages: Sequence[Message]) -> list[Turn]:
    """Each new turn with the reply to it, and the first with the reply before it. None is a reply to someone else."""
    messages = [*_without_replies_to_others(messages)]

    def reply_among(others: Sequence[Message]) -> str:
        replies = (
            each.text for each in takewhile(lambda each: each.role != "user", others) if each.role == "assistant"
        )
        text = max(replies, key=len, default="")[: LONGEST_REPLY + LONGEST_END]
        return SecretFilter().text(without_recalled_context(text))[:LONGEST_REPLY]

    return [
        replace(
            turn,
            earlier_reply=reply_among(messages[: turn.number][::-1]) if turn is turns[0] else "",
            reply=reply_among(messages[turn.number + 1 :]),
        )
        for turn in turns
    ]


def _without_replies_to_others(messages: Sequence[Message]) -> Iterator[Message]:
    is_to_another = False
    for each in messages:
        is_to_another = each.role == SOMEONE_ELSE or (is_to_another and each.role != "user")
        yield replace(each, text="") if is_to_another else each


def _ends(text: str, question: str, secrets: SecretFilter) -> str:
    """Secrets are dropped from somewhat more than is kept, so that the cut parts none from the words that name it."""
    if len(text) > 4 * LONGEST_END:
        text = f"{text[: 2 * LONGEST_END]}\n{text[-2 * LONGEST_END :]}"
    text = without_markup(secrets.answer(without_recalled_context(text), question=question)).strip()
    return text if len(text) <= 2 * LONGEST_END else f"{text[:LONGEST_END]}\n{text[-LONGEST_END:]}"


def is_new(turn: Turn) -> bool:
    return turn.counts_again or not matching(Fingerprint, digest=turn.digest)


def mark_known(profile: Profile, turn: Turn) -> None:
    _store(profile, [turn.digest, turn.words_digest, *_heard_marks(profile, turn)])
    if turn.reply:
        mark_reply(profile, turn)


def mark_heard(profile: Profile, turns: list[Turn]) -> None:
    """For turns that wait in a job, so that a clearing which cancels the job covers them too."""
    _store(profile, [mark for turn in turns for mark in _heard_marks(profile, turn)])


def mark_paused(profile: Profile, turns: list[Turn]) -> None:
    _mark_for_good(profile, "paused", turns)


def leave_to_their_job(profile: Profile, turns: list[Turn]) -> None:
    """A request to forget waits for that job alone, so no resend may teach these."""
    _mark_for_good(profile, "left to a job", turns)


def left_to_a_job(profile: Profile, turns: list[Turn], conversation_id: str) -> set[Turn]:
    """With no conversation id, only history is surely a resend."""
    marks = {
        turn: _mark(profile, "left to a job", turn.words_digest if conversation_id else turn.text)
        for turn in turns
        if conversation_id or turn.is_history
    }
    known = Fingerprint.known(marks.values())
    return {turn for turn, mark in marks.items() if mark in known}


def _mark_for_good(profile: Profile, kind: str, turns: list[Turn]) -> None:
    """A restore keeps these marks, or a resend after it would be learnt."""
    if marks := [_mark(profile, kind, name) for turn in turns for name in (turn.words_digest, turn.text)]:
        _store(profile, marks)
        record(Retracted.DELETED, profile, memories=[], tombstones=marks)


def is_said_anew(profile: Profile, turn: Turn) -> bool:
    """With no conversation id, words that were heard before may be a replay."""
    return not (
        turn.is_history or (turn.counts_again and matching(Fingerprint, digest=_mark(profile, "heard 0", turn.text)))
    )


def leave_mark(profile: Profile, mark: Mark, turn: Turn, conversation: str) -> None:
    """Under its words too, since without an id each post is a conversation of its own."""
    _store(profile, [_mark(profile, mark, name) for name in (turn.words_digest, conversation)])


def marks_before(profile: Profile, turn: Turn, conversation: str) -> set[Mark]:
    """Asking spends an announcement."""
    marks = {_mark(profile, mark, name): mark for mark in Mark for name in (turn.previous, conversation)}
    found = {marks[each] for each in Fingerprint.known(marks)}
    if Mark.ANNOUNCES in found:
        Fingerprint.objects.filter(digest=_mark(profile, Mark.ANNOUNCES, conversation)).delete()
    return found | ({Mark.OFF_THE_RECORD} if turn.follows_withheld else set())


def has_marks(profile: Profile, turn: Turn, conversation: str) -> bool:
    """Whether this turn, or one before it, keeps the reply from being noted."""
    marks = [_mark(profile, mark, name) for mark in Mark for name in (turn.words_digest, turn.previous, conversation)]
    return Fingerprint.objects.filter(digest__in=marks).exists()


def mark_reply(profile: Profile, turn: Turn) -> bool:
    """Whether it is new."""
    digest = _mark(profile, "reply", f"{turn.words_digest} {turn.reply}")
    return Fingerprint.keep_new(profile, Fingerprint.Kind.TURN, digest)


def was_withheld(profile: Profile, turn: Turn) -> bool:
    """Since it was posted: by an earlier part of it, or while it waited in a job."""
    return bool(matching(Fingerprint, digest=_mark(profile, "paused", turn.words_digest)))


def withheld_turns(profile: Profile, turns: list[Turn], conversation_id: str) -> set[Turn]:
    """Those whose words were said during a pause, or before the last clearing, whatever history is around them.

    Words in a conversation with another id are said anew. With no id, they may be a resend of any conversation.
    """
    marks = {
        turn: [
            _mark(profile, kind, turn.words_digest if conversation_id else turn.text)
            for kind in ("paused", "heard 0", f"heard {profile.details.clearings}")
        ]
        for turn in turns
    }
    checked = [digest for turn in turns for digest in (turn.words_digest, *marks[turn])]
    known = Fingerprint.known(checked)
    return {
        turn
        for turn, (paused, heard, heard_since_clearing) in marks.items()
        if paused in known
        or (profile.details.clearings and known & {heard, turn.words_digest} and heard_since_clearing not in known)
    }


def heard_as_guest(
    profile: Profile, posted: list[Turn], messages: Sequence[Message], conversation_id: str
) -> tuple[set[Turn], set[Turn]]:
    """Those that are old, and those that are withheld, for a guest that was joined to this profile."""
    old, withheld = set[Turn](), set[Turn]()
    for guest in profile.with_guests[1:]:
        theirs = turns_in(guest, messages, conversation_id, SecretFilter())
        here = dict(zip(theirs, posted, strict=True))
        old |= {here[turn] for turn in {*theirs} - {*new_turns(theirs)}}
        withheld |= {here[turn] for turn in withheld_turns(guest, theirs, conversation_id)}
    return old, withheld


def _heard_marks(profile: Profile, turn: Turn) -> list[str]:
    counts = {0, profile.details.clearings}
    return [_mark(profile, f"heard {count}", name) for count in counts for name in (turn.words_digest, turn.text)]


def _mark(profile: Profile, kind: str, name: str) -> str:
    return profile.key.digest(f"turn {kind}", name)


def _store(profile: Profile, digests: list[str]) -> None:
    Fingerprint.keep(profile, Fingerprint.Kind.TURN, digests)
