"""Add a turn to its conversation's line."""

from dataclasses import dataclass, replace
from datetime import datetime

from profiles.conf import reader
from profiles.language.claims import has_sensitive_word
from profiles.language.clauses import Passage
from profiles.language.encoding.encoder import Vectors
from profiles.language.gist import Gist, gist_of
from profiles.language.reader import Heard
from profiles.memory.admission import is_unwanted
from profiles.memory.conversations import Ask, Line, Talk, line_for, save_line
from profiles.memory.ledger import Ledger

LONGEST_FOLLOW_UP = 120
LEAST_TOPIC = 0.5
SENSITIVE_TOPICS = ("health", "beliefs", "money")


@dataclass(frozen=True)
class Asking:
    gist: Gist
    intent: str
    topic: str
    vectors: Vectors


def asking_in(passage: Passage, heard: Heard) -> Asking | None:
    left_out = [*heard.not_theirs, *heard.to_forget, *(each.place for each in heard.statements if each.place)]
    if not (gist := gist_of(passage, [each.quote for each in heard.statements], left_out)):
        return None
    request = reader().request(gist.request or ", ".join(gist.problem))
    topic, chance = max(request.topics.items(), key=lambda item: item[1])
    return Asking(gist, request.intent, topic if chance >= LEAST_TOPIC else "", request.vectors)


def add_turn(ledger: Ledger, asking: Asking | None, *, lookup: str, scene: str | None, said_at: datetime) -> bool:
    """Whether the turn is a follow-up to a request. With lines switched off, only the turn is counted."""
    agent = ledger.access.agent
    held = line_for(ledger.profile, lookup)
    line = held or Line(Talk(), said_at, lookup, agent.id if agent else None)
    talk = replace(line.talk, turns=line.talk.turns + 1, scene=scene or line.talk.scene, wording="")
    quote = ""
    if asking and ledger.profile.details.privacy.keeps_lines:
        gist = asking.gist
        words = " ".join([gist.request, *gist.problem])
        if not is_unwanted(ledger, words, asking.vectors, frozenset([asking.topic])):
            follows = talk.asks and talk.asks[-1].turn == talk.turns - 1
            quote = gist.request if follows and len(gist.request) <= LONGEST_FOLLOW_UP else ""
            ask = Ask(talk.turns, said_at.isoformat(), asking.intent, asking.topic, gist.asked, gist.problem, quote)
            sensitive = talk.sensitive or asking.topic in SENSITIVE_TOPICS or has_sensitive_word(words)
            talk = replace(talk, asks=[*talk.asks, ask], sensitive=sensitive)
    save_line(ledger.profile, replace(line, talk=talk, at=max(line.at, said_at)), is_new=not held)
    return bool(quote)
