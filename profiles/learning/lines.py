"""Add a turn to its conversation's line."""

from dataclasses import dataclass, replace
from datetime import datetime

from profiles.conf import reader
from profiles.language.clauses import Passage
from profiles.language.gist import request_in
from profiles.language.reader import Heard, Statement
from profiles.memory.writing.admission import is_unwanted
from profiles.memory.writing.lines import Ask, Line, Talk, line_for, save_line
from profiles.memory.writing.notes import SENSITIVE_TOPICS
from profiles.memory.writing.writer import Writer

LONGEST_FOLLOW_UP = 120
LONGEST_READ = 600
LEAST_TOPIC = 0.5


@dataclass(frozen=True)
class Asking:
    words: Statement
    intent: str
    topic: str


def asking_in(passage: Passage, heard: Heard) -> Asking | None:
    left_out = [*heard.not_theirs, *heard.to_forget, *(each.place for each in heard.statements if each.place)]
    if not (text := request_in(passage, left_out)[:LONGEST_READ]):
        return None
    words = reader().statement(text)
    request = reader().request(text, vectors=words.vectors)
    topic, chance = max(request.topics.items(), key=lambda item: item[1])
    return Asking(words, request.intent, topic if chance >= LEAST_TOPIC else "")


def add_turn(
    writer: Writer, asking: Asking | None, *, lookup: str, conversation_id: str, scene: str | None, said_at: datetime
) -> bool:
    """Whether the turn is a follow-up to a request. With lines switched off, only the turn is counted."""
    agent = writer.access.agent
    held = line_for(writer.profile, lookup)
    line = held or Line(Talk(conversation_id=conversation_id), said_at, lookup, agent.id if agent else None)
    talk = replace(line.talk, turns=line.talk.turns + 1, scene=scene or line.talk.scene, wording="")
    quote = ""
    if asking and writer.profile.details.privacy.keeps_lines and not is_unwanted(writer, asking.words):
        follows = talk.asks and talk.asks[-1].turn == talk.turns - 1
        quote = asking.words.text if follows and len(asking.words.text) <= LONGEST_FOLLOW_UP else ""
        ask = Ask(talk.turns, said_at.isoformat(), asking.intent, asking.topic, quote=quote)
        is_sensitive = talk.sensitive or asking.words.sensitive or asking.topic in SENSITIVE_TOPICS
        talk = replace(talk, asks=[*talk.asks, ask], sensitive=is_sensitive)
    save_line(writer.profile, replace(line, talk=talk, at=max(line.at, said_at)), is_new=not held)
    return bool(quote)
