"""Each of the person's turns with the assistant's turn before it: which go into a job, and which are then sent.

An assistant's turn is sent by its first and last 500 characters, without secrets, code or quoted lines. It is left out
if it might echo something that is left out: it answers such a turn, or one that is unseen or over 1,000 characters; it
follows a secret, a pause or a turn off the record; or it shares a claim or a keyword with what is withheld.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from profiles.access.reach import Access
from profiles.language.clauses import LONGEST_CLAUSE
from profiles.language.windows import Earlier
from profiles.llm.endpoint import endpoint_name
from profiles.llm.withholding import Excerpt, ReplyScreen, Screen, is_withheld, last_reply
from profiles.memory.writing.turns import LONGEST_END, TURNS_SEEN, Turn
from profiles.memory.writing.writer import Writer
from profiles.models import Fingerprint, Profile

LONGEST_TURN = 4 * LONGEST_CLAUSE
"""With what was pasted into it."""


@dataclass(frozen=True)
class Exchange:
    """The names of these fields are part of a job's payload."""

    text: str
    before: tuple[Earlier, ...] = ()
    """For the reader, which can tell a deleted answer only by its question."""
    may_send_reply: bool = False
    """The last of `before`, if it is the assistant's and passes its screen."""

    @classmethod
    def read(cls, stored: str | dict[str, Any]) -> "Exchange":
        if isinstance(stored, str):  # queued by an earlier release
            return cls(stored)
        return cls(stored["text"], tuple(Earlier(**each) for each in stored["before"]), stored["may_send_reply"])


class Screening:
    """Make it before the lock is taken, since it encodes."""

    def __init__(self, access: Access, exchanges: Sequence[Exchange], scene: str | None) -> None:
        screen = cache(lambda text, before: Screen(access, text, before, scene))
        self._turns = [screen(each.text, each.before) for each in exchanges]
        self._replies: dict[int, tuple[ReplyScreen, Screen | None]] = {}
        for place, exchange in enumerate(exchanges):
            if not (exchange.may_send_reply and (reply := last_reply(exchange.before))):
                continue
            *earlier, _ = exchange.before
            if not earlier:
                replied_to = None
            elif earlier[-1].role != "user" or len(earlier[-1].text) > 2 * LONGEST_END:
                continue  # what it replies to cannot be seen whole
            elif place and exchanges[place - 1].text == earlier[-1].text:
                replied_to = self._turns[place - 1]
            else:
                replied_to = screen(earlier[-1].text, tuple(earlier[:-1]))
            self._replies[place] = ReplyScreen(access, reply, scene), replied_to

    def excerpts(self, writer: Writer) -> list[Excerpt]:
        withheld = [memory for memory in writer.all() if is_withheld(writer, memory)]
        screens = {*self._turns, *(replied_to for _, replied_to in self._replies.values() if replied_to)}
        screened = {screen: screen.excerpt(writer, withheld) for screen in screens}
        left_out = frozenset[str]().union(*(each.left_out for each in screened.values()))
        questions = {
            place: reply.text
            for place, (reply, replied_to) in self._replies.items()
            if (not replied_to or screened[replied_to].is_whole) and reply.passes(writer, withheld, left_out)
        }
        return [
            replace(excerpt, question=questions.get(place, ""))
            for place, screen in enumerate(self._turns)
            if (excerpt := screened[screen]).pieces
        ]


def since_withheld(turn: Turn, turns: Sequence[Turn], withheld: set[Turn]) -> Turn:
    """For a turn that was given its context before the reader had marked the `withheld`."""
    if not (earlier := [each.number for each in withheld if each.number < turn.number]):
        return turn
    between = sum(max(earlier) < each.number < turn.number for each in turns)
    recent = turn.before[-TURNS_SEEN:]
    own = [place for place, each in enumerate(recent) if each.role == "user"][-between:]
    return replace(turn, before=recent[own[0] :] if between and own else ())


def stop_replies(profile: Profile, lookup: str) -> None:
    """Any later reply may tell in other words what was withheld, and may be posted without it."""
    if endpoint_name():
        Fingerprint.keep(profile, Fingerprint.Kind.LLM, [_stop_mark(profile, lookup)])


def are_replies_stopped(profile: Profile, lookup: str) -> bool:
    return Fingerprint.objects.filter(digest=_stop_mark(profile, lookup)).exists()


def _stop_mark(profile: Profile, lookup: str) -> str:
    return profile.key.digest("replies stopped", lookup)
