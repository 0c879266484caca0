"""Add a turn to its conversation's line."""

from dataclasses import dataclass, replace
from datetime import datetime

from profiles.conf import reader
from profiles.language.claims import names_medicine
from profiles.language.clauses import Passage
from profiles.language.encoding.encoder import Vectors
from profiles.language.gist import Gist, gist_of
from profiles.language.reader import Heard
from profiles.memory.admission import is_unwanted
from profiles.memory.conversations import Ask, Line, Talk, line_for, save_line
from profiles.memory.ledger import Ledger

LONGEST_FOLLOW_UP = 120
LONGEST_READ = 600
LEAST_TOPIC = 0.5
SENSITIVE_TOPICS = ("health", "beliefs", "money")


@dataclass(frozen=True)
class Asking:
    gist: Gist
    intent: str
    topic: str
    vectors: Vectors
    is_sensitive: bool


def asking_in(passage: Passage, heard: Heard) -> Asking | None:
    left_out = [*heard.not_theirs, *heard.to_forget, *(each.place for each in heard.statements if each.place)]
    if not (gist := gist_of(passage, [each.quote for each in heard.statements], left_out)):
        return None
    request = reader().request(gist.request or ", ".join(gist.problem))
    topic, chance = max(request.topics.items(), key=lambda item: item[1])
    topic, words = topic if chance >= LEAST_TOPIC else "", " ".join([gist.request, *gist.problem])[:LONGEST_READ]
    is_sensitive = topic in SENSITIVE_TOPICS or names_medicine(words) or reader().reading(words).sensitivity
    return Asking(gist, request.intent, topic, request.vectors, bool(is_sensitive))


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
            talk = replace(talk, asks=[*talk.asks, ask], sensitive=talk.sensitive or asking.is_sensitive)
    save_line(ledger.profile, replace(line, talk=talk, at=max(line.at, said_at)), is_new=not held)
    return bool(quote)
