"""What the model finds implied in a conversation. It only ever fills a gap."""

from dataclasses import dataclass, replace
from uuid import uuid4

from profiles.access.reach import Access
from profiles.conf import reader, tuning
from profiles.errors import Refusal
from profiles.index.opened import OpenMemory
from profiles.language.dates import dated
from profiles.language.terms import keywords
from profiles.language.text import wording
from profiles.llm.answers import Answer
from profiles.llm.checks import check_claim
from profiles.llm.interface import Check, Dropped
from profiles.llm.jobs import one_line
from profiles.llm.withholding import Excerpt, Piece, is_quoted, overlap
from profiles.memory.writing.admission import admit
from profiles.memory.writing.drafting import Origin, draft, scenes_for
from profiles.memory.writing.judging import verdicts
from profiles.memory.writing.lines import Line
from profiles.memory.writing.settling import settle
from profiles.memory.writing.writer import Writer
from profiles.models import Reason, Source

LONGEST_CLAIM = 200
LONGEST_QUOTE = 2000
MOST_QUOTES = 3


@dataclass(frozen=True)
class Cited:
    pieces: list[Piece]
    answer: Answer | None
    """In place of the pieces that make it up."""


def implied(access: Access, proposal: object, excerpts: list[Excerpt], line: Line) -> OpenMemory:
    """Its evidence is whole pieces, so that "eat meat" cannot be quoted from "I don't eat meat"."""
    match proposal:
        case {"text": text, "quotes": [*quotes]} if 0 < len(quotes) <= MOST_QUOTES:
            text = one_line(text, longest=LONGEST_CLAIM)
        case _:
            raise Dropped(Check.FORMAT)
    cited = [_cited(one_line(quote, longest=LONGEST_QUOTE), text, excerpts) for quote in quotes]
    pieces = [piece for each in cited for piece in each.pieces]
    answers = [each.answer for each in cited if each.answer]
    check_claim(text, [piece.part for piece in pieces], answers)
    # "I don't eat meat" still denies the "or fish" that follows it.
    if any(piece.part != piece.whole for piece in pieces):
        check_claim(text, [piece.whole for piece in pieces], answers)
    statement = reader().statement(dated(text, line.at.date()))
    if answers:
        statement = replace(statement, reading=replace(statement.reading, own_words=answers[0].words))
    evidence = dict.fromkeys([*(answer.quote for answer in answers), *(piece.part.text for piece in pieces)])
    scenes = scenes_for(statement, line.talk.scene)
    origin = Origin(Source.SPEECH, line.at, line.lookup, scenes, tuning().implied_confidence, is_inferred=True)
    is_sensitive = statement.sensitive or any(reader().statement(quote).sensitive for quote in evidence)
    memory = draft(access, statement, origin, correction=False, sensitive=is_sensitive)
    return replace(memory, evidence=tuple(replace(memory.evidence[0], quote=quote, id=uuid4()) for quote in evidence))


def store(writer: Writer, memory: OpenMemory, held: list[OpenMemory]) -> None:
    """`held` is what there was before this answer, in which one quote may support several claims."""
    # A claim that rested on another memory's words would outlast that memory's pause or deletion.
    if any(is_quoted(quote.quote, held) for quote in memory.evidence) or _is_covered(writer, memory):
        raise Dropped(Check.KNOWN)
    try:
        settle(writer, admit(writer, memory), reason=Reason.MODEL)
    except Refusal as refusal:
        raise Dropped(Check.UNWANTED) from refusal


def _cited(quote: str, claim: str, excerpts: list[Excerpt]) -> Cited:
    """A "yes" may stand in several turns. It is taken from the last of those that are most like the claim."""
    wanted = keywords(claim)
    likeliest_last = sorted(excerpts, key=lambda each: len(wanted & keywords(f"{each.question} {each.text}")))
    for excerpt in reversed(likeliest_last):
        is_there = f" {wording(quote)} " in f" {wording(excerpt.text)} "
        if is_there and (pieces := [piece for piece in excerpt.pieces if overlap(piece.part.text, quote)]):
            if excerpt.question and (answer := excerpt.answer) and answer.holds(pieces[0].part):
                return Cited([piece for piece in pieces if not answer.holds(piece.part)], answer)
            return Cited(pieces, None)
    raise Dropped(Check.QUOTE)


def _is_covered(writer: Writer, memory: OpenMemory) -> bool:
    """Whether something of higher rank repeats it, contradicts it or says more."""
    stated = [other for other in writer.candidates(memory) if other.rank > memory.rank]
    claim = memory.claim
    return bool(verdicts(memory, stated)) or any(
        other.claim.subject == claim.subject and set(claim.terms) <= set(other.claim.terms) for other in stated
    )
