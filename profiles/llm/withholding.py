"""What the model may be shown. Secrets were dropped before any of it was stored."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from profiles.access.reach import Access
from profiles.conf import reader
from profiles.index.opened import OpenMemory, Sharing
from profiles.language.clauses import LONGEST_CLAUSE, Clause, split
from profiles.language.reader import Statement
from profiles.language.secrets import MARKER
from profiles.language.spans import Place, covered
from profiles.language.terms import keywords, terms
from profiles.language.text import fold, wording
from profiles.language.windows import Earlier
from profiles.llm.answers import Answer, answer_to, as_their_own
from profiles.memory.privacy.deleting import GAP
from profiles.memory.privacy.tombstones import other_cuts
from profiles.memory.writing.admission import admitted, is_unwanted
from profiles.memory.writing.drafting import Origin, draft
from profiles.memory.writing.judging import verdicts
from profiles.memory.writing.writer import Writer
from profiles.models import Source, Status

LEFT_OF_MARKUP = re.compile(r"```|~~~|^ *>", re.MULTILINE)
SUPPOSED = re.compile(r"\b(?:pretend|imagine|suppose|role-?play)\b.*|(?:假装|假设|假如|扮演).*", re.DOTALL)
"""The reader marks the lines of a role-play, but not what sets one up, from which a model could draw a claim."""


@dataclass(frozen=True)
class Piece:
    """A clause, or the part of one that is in or beside a statement: "I live in Berlin", "so which trails are near"."""

    part: Clause
    whole: Clause


@dataclass(frozen=True)
class Excerpt:
    """What may be sent of one of the person's turns."""

    text: str
    pieces: list[Piece]
    left_out: frozenset[str]
    """The keywords of the rest."""
    is_whole: bool
    answer: Answer | None
    question: str = ""
    """The assistant's turn before it, if that may be sent."""


class Screen:
    """Treats every piece of a turn as if it were to be remembered. Make it before the lock is taken: it encodes."""

    def __init__(self, access: Access, turn: str, before: Sequence[Earlier], scene: str | None) -> None:
        passage = split(turn)
        heard = reader().hear(passage, before)
        unsent = [(0, len(turn))] if heard.is_withheld else [*heard.not_theirs, *heard.to_forget]
        unsent += [found.span() for found in LEFT_OF_MARKUP.finditer(passage.prose)]
        unsent += [found.span() for found in SUPPOSED.finditer(fold(passage.prose))]
        text = covered(passage.prose, unsent, "\n")
        if len(_tidy(text)) > LONGEST_CLAUSE:
            text, unsent = "", [(0, len(turn))]
        self._turn, self._text, self._is_whole = turn, text, not unsent and MARKER not in turn
        self._answer = answer_to(last_reply(before), text)
        # A memory can be several clauses, or lean on a question, and is then known only as a whole.
        found = [(each.place, each) for each in heard.statements if each.place and text]
        self._pieces = [*_pieces(text, [place for place, _ in found])]
        found += [((each.part.start, each.part.end), reader().statement(each.part.text)) for each in self._pieces]
        if self._answer:
            found.append(((0, self._answer.end), reader().statement(self._answer.quote)))
        self._drafts = [(place, _draft(access, each, Source.SPEECH, scene, text, place)) for place, each in found]

    def excerpt(self, writer: Writer, withheld: list[OpenMemory]) -> Excerpt:
        refused = [place for place, new in self._drafts if not _may_send(writer, new, withheld)]
        text = _tidy(re.sub(f"{GAP}+", GAP, covered(self._text, refused, GAP)))
        pieces = [
            piece
            for piece in self._pieces
            if not any(start < piece.part.end and piece.part.start < end for start, end in refused)
        ]
        answer = None if self._answer and any(start < self._answer.end for start, _ in refused) else self._answer
        return Excerpt(text, pieces, keywords(self._turn) - keywords(text), self._is_whole and not refused, answer)


class ReplyScreen:
    """The same for a turn of the assistant's, which is sent whole or not at all."""

    def __init__(self, access: Access, reply: str, scene: str | None) -> None:
        self.text = reply
        # "Since you live in Berlin" gives away a deleted "I live in Berlin".
        text = as_their_own(reply)
        found = [(each.place, each) for each in reader().hear(split(text)).statements if each.place]
        found += [((clause.start, clause.end), reader().statement(clause.text)) for clause in split(text).clauses]
        self._drafts = [_draft(access, each, Source.AGENT, scene, text, place) for place, each in found]

    def passes(self, writer: Writer, withheld: list[OpenMemory], left_out: frozenset[str]) -> bool:
        """A reply echoes in words of its own, so one keyword of what is withheld is enough to stop it."""
        telling = left_out.union(*(keywords(memory.text) for memory in withheld))
        return not keywords(self.text) & telling and all(_may_send(writer, new, withheld) for new in self._drafts)


def last_reply(before: Sequence[Earlier]) -> str:
    return _tidy(LEFT_OF_MARKUP.sub("\n", before[-1].text)) if before and before[-1].role == "assistant" else ""


def is_withheld(writer: Writer, memory: OpenMemory) -> bool:
    """History is no more open than what it became."""
    content = memory.content
    is_hidden = memory.status == Status.PAUSED or content.awaits_answer or content.was_hidden
    if is_hidden or content.sharing == Sharing.NONE:
        return True
    successor = memory.successor_id and writer.get(memory.successor_id)
    return bool(successor and is_withheld(writer, successor)) or is_unwanted(writer, memory)


def is_quoted(quote: str, memories: Sequence[OpenMemory]) -> bool:
    return any(overlap(quote, each.quote) for memory in memories for each in memory.evidence)


def overlap(one: str, other: str) -> bool:
    """Whether the words of either stand in the other."""
    one, other = f" {wording(one)} ", f" {wording(other)} "
    return one in other or other in one


def _pieces(text: str, statements: list[Place]) -> Iterator[Piece]:
    for clause in split(text).clauses:
        edges = {edge for place in statements for edge in place if clause.start < edge < clause.end}
        for start, end in pairwise(sorted({clause.start, *edges, clause.end})):
            words = text[start:end].strip()
            if not edges or terms(fold(words)):
                start = text.index(words, start)
                yield Piece(replace(clause, start=start, end=start + len(words), text=words), clause)


def _draft(
    access: Access, statement: Statement, source: Source, scene: str | None, turn: str, place: Place
) -> OpenMemory:
    new = draft(access, statement, Origin(source, scenes=frozenset(filter(None, [scene]))))
    return replace(new, cuts=other_cuts(turn, *place))


def _may_send(writer: Writer, new: OpenMemory, withheld: list[OpenMemory]) -> bool:
    is_admitted = any(admitted(writer, [new]))
    return is_admitted and not is_quoted(new.evidence[0].quote, withheld) and not verdicts(new, withheld)


def _tidy(text: str) -> str:
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))
